#!/usr/bin/env perl
# A client of protocol 1 that uses every request, and omits repeats. From 0, it steps up or down to the level's goal.
use strict;
use warnings;
use JSON::PP;

my $json = JSON::PP->new->utf8;
my ($goal, @last, %kept, %sent);

sub reply {
    print '@pargate ', $json->encode({@_}), "\n";
    STDOUT->flush;
}

# A move is [name, number, cost].
sub moves {
    my ($number) = @_;
    return grep { $_->[1] >= 0 && $_->[1] <= $goal } (['up', $number + 1, 1], ['down', $number - 1, 2]);
}

sub reply_with_states {
    reply(
        names  => [map { $_->[0] } @last],
        keys   => [map { "at $_->[1]" } @last],
        costs  => [map { 0 + $_->[2] } @last],
        bounds => [map { int(($goal - $_->[1]) / 2) } @last],
        won    => [grep { $last[$_][1] == $goal } 0 .. $#last],
        @_,
    );
}

sub play {
    my ($request) = @_;
    $goal = $request->{level}{goal} // return reply(error => 'it has no goal', refused => JSON::PP::true);
    @last = (['', 0, 0]);
    %sent = ();
    for my $name (@{ $request->{moves} }) {
        my ($move) = grep { $_->[0] eq $name } moves($last[-1][1]) or last;
        push @last, $move;
    }
    reply_with_states($request->{draw} ? (frames => [map { ["at $_->[1]"] } @last]) : ());
}

sub is_news {
    my ($move, $paid) = @_;
    return 1 if !defined $paid;
    my $total = $paid + $move->[2];
    return 0 if defined $sent{ $move->[1] } && $sent{ $move->[1] } <= $total;
    $sent{ $move->[1] } = $total;
    return 1;
}

sub expand {
    my ($request) = @_;
    $kept{ $_->[1] } = $last[$_->[0]][1] for @{ $request->{keep} };
    my (@counts, @omitted);
    @last = ();
    for my $place (0 .. $#{ $request->{slots} }) {
        my @all  = moves($kept{ $request->{slots}[$place] });
        my @news = grep { is_news($_, $request->{paid}[$place]) } @all;
        push @last,    @news;
        push @counts,  scalar @news;
        push @omitted, @all - @news;
    }
    reply_with_states(counts => \@counts, omitted => \@omitted);
}

reply(protocol => 1, exports => [qw(start moves won lowerBound levels)]);
while (my $line = <STDIN>) {
    my $request = $json->decode($line);
    if    ($request->{op} eq 'play')   { play($request) }
    elsif ($request->{op} eq 'expand') { expand($request) }
    else                               { reply(levels => [{ id => 'built', par => 2, goal => 2 }]) }
}
