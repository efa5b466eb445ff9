#!/usr/bin/env perl
# The game of graph.mjs as a `rules-command`, with no more of docs/protocol.md than a program must have.
use strict;
use warnings;
use JSON::PP;

my $json = JSON::PP->new->utf8;
my ($level, @last, %kept);

# A move is [name, node, copy, cost], and stands for the state that it leads to.
sub moves {
    my (undef, $node, $copy) = @{ $_[0] };
    my $edges = $level->{edges}[$node];
    return map { ["$copy:$_", $edges->[$_][0], ($copy + $_) % 3, $edges->[$_][1]] } 0 .. $#$edges;
}

sub reply {
    print '@pargate ', $json->encode({@_}), "\n";
    STDOUT->flush;
}

sub reply_with_states {
    my %wins = map { $_ => 1 } @{ $level->{wins} };
    reply(
        names => [map { $_->[0] } @last],
        keys  => [map { "node $_->[1]" } @last],
        won   => [grep { $wins{ $last[$_][1] } } 0 .. $#last],
        costs => [map { 0 + $_->[3] } @last],
        @_,
    );
}

reply(protocol => 1, exports => [qw(start moves won)]);
while (my $line = <STDIN>) {
    my $request = $json->decode($line);
    if ($request->{op} eq 'play') {
        $level = $request->{level};
        @last  = (['', 0, 0, 0]);
        for my $name (@{ $request->{moves} }) {
            my ($move) = grep { $_->[0] eq $name } moves($last[-1]) or last;
            push @last, $move;
        }
        reply_with_states();
    }
    else {
        $kept{ $_->[1] } = $last[$_->[0]] for @{ $request->{keep} };
        my @lists = map { [moves($kept{$_})] } @{ $request->{slots} };
        @last = map { @$_ } @lists;
        reply_with_states(counts => [map { scalar @$_ } @lists]);
    }
}
