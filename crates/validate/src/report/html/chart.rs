//! A bar for each level, in file order. Places are percentages, so that words and signs keep their shape at any width.

use std::collections::BTreeSet;

use super::entry::{Entry, class};
use super::markup::text;
use crate::gate::verdict::Grade;

const OUTLIER_SIGN: &str = "▼";
const MAX_OUTLIERS_NAMED: usize = 8;

/// The pattern for undecided levels.
const HATCH: &str = "<pattern id=hatch width=5 height=5 patternUnits=userSpaceOnUse patternTransform=\"rotate(45)\">\
     <path d=\"M1 0v5\"/></pattern>";

struct Scale {
    levels: usize,
    top: u64,
}

impl Scale {
    /// Of a place that is counted in bars.
    fn x(&self, place: f64) -> String {
        percent(place / self.levels as f64)
    }

    fn y(&self, steps: f64) -> String {
        percent(1.0 - steps / self.top as f64)
    }
}

fn percent(share: f64) -> String {
    format!("{:.4}%", 100.0 * share)
}

/// The least of 1, 2, 5, 10, 20 and so on that reaches `most` in so many `ticks`.
fn tick_size(most: u64, ticks: u64) -> u64 {
    let mut sizes = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    sizes.find(|size| size * ticks >= most).expect("they grow past any length")
}

/// Empty if no level has a length.
pub(super) fn figure(entries: &[Entry]) -> String {
    let most = entries.iter().filter_map(|entry| entry.nominal_length().max(entry.checked.verdict.shortest())).max();
    let Some(most) = most.filter(|&most| most > 0).map(u64::from) else { return String::new() };
    let tick = tick_size(most, 5);
    let scale = Scale { levels: entries.len(), top: most.next_multiple_of(tick) };
    // Where bars are thinner than a pixel, a failure has to be on top.
    let mut worst_last: Vec<_> = entries.iter().collect();
    worst_last.sort_by_key(|entry| std::cmp::Reverse(entry.checked.grade()));
    let bars: String = worst_last.into_iter().map(|entry| bar(entry, &scale)).collect();
    let measured = entries.iter().filter(|entry| entry.nominal_length().is_some());
    let units: BTreeSet<_> = measured.map(|entry| entry.checked.level.settings.metric.to_string()).collect();
    format!(
        "<figure id=chart><figcaption>Par across the pack</figcaption><ul class=key>{key}</ul>\
         <span class=\"axis y\">{units}</span>\
         <svg role=img aria-label=\"Par of each level\">{HATCH}{axes}{bars}</svg>\
         <span class=\"axis x\">level, in file order</span>{outliers}</figure>",
        key = key(entries),
        units = Vec::from_iter(units).join(" or "),
        axes = axes(&scale, tick),
        outliers = outliers(entries),
    )
}

fn axes(scale: &Scale, tick: u64) -> String {
    let length = |steps: u64| {
        let y = scale.y(steps as f64);
        format!("<line class=grid x2=100% y1={y} y2={y} /><text class=length y={y} dx=-6>{steps}</text>")
    };
    let level =
        |number: usize| format!("<text class=level x={} y=100% dy=16>{number}</text>", scale.x(number as f64 - 0.5));
    let every = tick_size(scale.levels as u64, 6) as usize;
    let levels: BTreeSet<_> = (0..=scale.levels).step_by(every).map(|number| number.max(1)).collect();
    (0..=scale.top).step_by(tick as usize).map(length).chain(levels.into_iter().map(level)).collect()
}

/// Colour alone must not tell the failures apart.
fn sign(grade: Grade) -> &'static str {
    match grade {
        Grade::Wrong => "✕",
        Grade::Undecided => "?",
        Grade::KnownFailure | Grade::Ok => "",
    }
}

fn differing_shortest(entry: &Entry) -> Option<u32> {
    entry.checked.verdict.shortest().filter(|&shortest| Some(shortest) != entry.nominal_length())
}

fn bar(entry: &Entry, scale: &Scale) -> String {
    let place = entry.place as f64;
    let middle = scale.x(place + 0.5);
    // Even a level with no length gets a stub to show its colour.
    let height = f64::from(entry.nominal_length().unwrap_or(0)).max(scale.top as f64 / 50.0);
    let shortest = differing_shortest(entry).map(f64::from);
    let mut parts = format!(
        "<rect x={} y={} width={} height={} />",
        scale.x(place + 0.1),
        scale.y(height),
        scale.x(0.8),
        percent(height / scale.top as f64),
    );
    if let Some(y) = shortest.map(|steps| scale.y(steps)) {
        parts += &format!("<line x1={} x2={} y1={y} y2={y} />", scale.x(place), scale.x(place + 1.0));
    }
    let peak = scale.y(height.max(shortest.unwrap_or(0.0)));
    let status = Some(("status", sign(entry.checked.grade()))).filter(|(_, sign)| !sign.is_empty());
    let signs = status.into_iter().chain(entry.outlier.map(|_| ("outlier", OUTLIER_SIGN)));
    for (row, (class, sign)) in signs.enumerate() {
        parts += &format!("<text class={class} x={middle} y={peak} dy=-{}>{sign}</text>", 5 + 12 * row);
    }
    format!(
        "<a class={} href=\"#level-{}\" tabindex=-1><title>{}: {}</title>{parts}</a>",
        class(entry.checked.grade()),
        entry.place,
        text(&entry.checked.level.title()),
        entry.facts(),
    )
}

/// Only of what the chart has.
fn key(entries: &[Entry]) -> String {
    let item = |class: &str, drawing: &str, words: &str| format!("<li><svg class={class}>{drawing}</svg>{words}</li>");
    let mut items = String::new();
    for grade in entries.iter().map(|entry| entry.checked.grade()).collect::<BTreeSet<_>>() {
        let words = if grade == Grade::KnownFailure { "known failure" } else { class(grade) };
        items += &item(class(grade), "<rect width=100% height=100% />", format!("{} {words}", sign(grade)).trim());
    }
    if entries.iter().any(|entry| differing_shortest(entry).is_some()) {
        items += &item("shortest", "<line x2=100% y1=50% y2=50% />", "the shortest solution, where it is not par");
    }
    if entries.iter().any(|entry| entry.outlier.is_some()) {
        items += &format!("<li><span class=outlier>{OUTLIER_SIGN}</span>far off the curve</li>");
    }
    if entries.iter().any(|entry| entry.checked.level.par.is_none() && entry.nominal_length().is_some()) {
        items += "<li>without a par, the bar is the best solution</li>";
    }
    items
}

fn outliers(entries: &[Entry]) -> String {
    let link = |entry: &Entry| {
        Some(format!("<a href=\"#level-{}\">{}</a> ({})", entry.place, entry.title(), entry.contrast()?))
    };
    let mut links: Vec<_> = entries.iter().filter_map(link).collect();
    if links.len() > MAX_OUTLIERS_NAMED {
        let others = links.drain(MAX_OUTLIERS_NAMED..).count();
        links.push(format!("and {others} more"));
    }
    if links.is_empty() { String::new() } else { format!("<p>Far off the curve: {}.</p>", links.join("; ")) }
}
