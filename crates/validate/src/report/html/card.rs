//! Renders one level's card, with its replays and its problems.

use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_levels::finding::Severity;
use pargate_levels::text::clip;

use super::level_view::{LevelView, MAX_NAME_CHARS, class};
use super::markup::{details, prose, text};
use super::{replay, toolbar};
use crate::report::summary;

pub(super) fn card(view: &LevelView) -> String {
    let LevelView { index, checked, .. } = *view;
    let level = &checked.level;
    let contrast = view.contrast().map(|contrast| format!("<p class=outlier>Far off the curve: {contrast}.</p>"));
    format!(
        "<article id=level-{index} class={class} data-place={index} data-tags=\"{tags}\" data-length=\"{length}\" \
         data-work={work} data-kind=\"{kind}\">\
         <header><h2>{title}</h2><span class=badge>{status_label}</span></header>\
         <p class=facts>{facts}<small><span class=id>{id}</span>, <span class=file>{file}</span>{line}</small>\
         </p>{replays}{messages}{contrast}</article>\n",
        class = class(view.highlight()),
        tags = toolbar::tags(view).join(" "),
        length = view.length().map(|steps| steps.to_string()).unwrap_or_default(),
        work = checked.work(),
        kind = level.kind_name().unwrap_or_default(),
        title = view.title(),
        status_label = summary::status_label(checked),
        facts = view.facts(),
        id = text(&clip(&level.id, MAX_NAME_CHARS)),
        file = text(&level.source.name),
        line = level.line().map(|line| format!(":{line}")).unwrap_or_default(),
        replays = replay::all(view),
        contrast = contrast.unwrap_or_default(),
        messages = messages(view),
    )
}

/// Renders the level's diagnostics, with the errors before the warnings.
fn messages(view: &LevelView) -> String {
    let mut diagnostics = Vec::from_iter(&view.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity == Severity::Warning);
    let has_stack = view.checked.rules_error().is_some();
    let message = |diagnostic: &Diagnostic| {
        let label = if diagnostic.severity == Severity::Warning { "<b>warning:</b> " } else { "" };
        let stack = if has_stack { &diagnostic.notes[..] } else { &[] };
        format!("<p class=diagnostic>{label}{}{}</p>", prose(&diagnostic.message), details(stack, &diagnostic.helps))
    };
    diagnostics.into_iter().map(message).collect()
}
