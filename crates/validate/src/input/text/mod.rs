//! The Sokoban community's text formats: XSB, SOK and Boxoban.

mod lines;
mod notes;

use std::borrow::Cow;

use pargate_solver::{Kind, MAX_SIDE, run_length};

use self::lines::Line;
use self::notes::Notes;
use super::drawing::{MAX_AREA, Symbol, too_large, within_limits};
use super::edit::Slot;
use super::legend::Legend;
use super::reader::Reader;
use super::{Drawing, FileError, Finding, Level, Span, level};

/// The symbol, or what one of these formats' own letters stands for.
pub(super) fn standard<'a>(symbol: Cow<'a, str>, legend: &Legend) -> Cow<'a, str> {
    let letter = ["p", "P", "b", "B"].iter().position(|&letter| letter == symbol);
    letter.filter(|_| legend.tile(&symbol).is_none()).map_or(symbol, |letter| ["@", "+", "$", "*"][letter].into())
}

pub(super) fn read(reader: &mut Reader) -> Result<(), FileError> {
    let lines = lines::split(reader.source)?;
    let boards = lines::boards(&lines, &reader.config.legend, reader.config.has_borderless_levels());
    for (board, notes) in boards.iter().zip(notes::sort(&lines, &boards)) {
        reader.add(level(reader, &lines[board.clone()], notes))?;
    }
    Ok(())
}

fn level(reader: &Reader, rows: &[Line], notes: Notes) -> Level {
    let span = rows[0].span().join(rows[rows.len() - 1].span());
    let mut level = reader.start(span.head(), None);
    level.set_board(Kind::Sokoban, drawing(rows, span, &reader.config.legend));
    (level.name, level.solutions) = (notes.title.map(Into::into), notes.solutions);
    level.set_par(match notes.pars[..] {
        [par] if !par.text.is_empty() => level::par(par.text, par.span()),
        [_, second, ..] => Err(Finding::error("bad-par", second.span(), "it has two `Par:` lines").help("remove one")),
        _ => Ok(None),
    });

    let text = &reader.source.text;
    let line_end = if text[..text.find('\n').unwrap_or(0)].ends_with('\r') { "\r\n" } else { "\n" };
    let after_board = reader.source.line_range(reader.source.line(span.end())).end;
    level.par_slot = Ok(match notes.pars.first() {
        Some(par) if par.text.is_empty() && text[..par.span().start()].ends_with(':') => {
            Slot { span: par.span(), before: " ".into(), ..Slot::default() }
        }
        Some(par) => Slot { span: par.span(), ..Slot::default() },
        None if notes.par_leads => Slot { span: span.head(), before: "Par: ".into(), after: line_end.into() },
        None => {
            Slot { span: Span::new(after_board..after_board), before: format!("{line_end}Par: "), after: String::new() }
        }
    });
    level
}

fn drawing(lines: &[Line], span: Span, legend: &Legend) -> Result<Drawing, Finding> {
    let mut rows: Vec<Vec<Symbol>> = Vec::new();
    for line in lines.iter().map(|line| line.without_comment()) {
        // A digit of the legend is a tile, so it hides from the expansion behind another character.
        let counts: String =
            line.text.chars().map(|it| if it.is_ascii() && legend.tile_of(it).is_some() { '#' } else { it }).collect();
        let expanded = run_length::expand(&counts, MAX_AREA + MAX_SIDE).map_err(|error| match error {
            run_length::Error::TooLong(_) => too_large(span),
            _ => Finding::error("unknown-tile", line.span(), format!("this row's run lengths are wrong: {error}")),
        })?;
        let symbol = |&(offset, character): &(usize, char)| {
            let part = line.part(&line.text[offset..][..character.len_utf8()]);
            (standard(part.text.into(), legend), part.span())
        };
        let expanded =
            expanded.strip_suffix(expanded.last().filter(|last| last.1 == '|').map_or(&[][..], std::slice::from_ref));
        let parts = expanded.unwrap_or_default().split(|&(_, character)| character == '|');
        rows.extend(within_limits(span, parts.map(|row| row.iter().map(symbol)))?);
        if rows.len() > MAX_SIDE {
            return Err(too_large(span));
        }
    }
    Drawing::of_sokoban(span, &rows, legend)
}
