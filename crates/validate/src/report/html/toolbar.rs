//! Renders the controls that search, filter and sort the cards. They are hidden until the page's script enables them.

use pargate_gate::exit::Exit;
use pargate_gate::verdict::Status;

use super::level_view::LevelView;

const FAILING: &str = "failing";
const OUTLIER: &str = "off-the-curve";
/// The codes of the violations. Each has a filter, since a level with a wrong par has no status that shows them.
const VIOLATIONS: [&str; 3] = ["bypass", "many-solutions", "dead-end"];

/// Returns the values of the status filter under which a level is shown.
pub(super) fn tags(view: &LevelView) -> Vec<&'static str> {
    let fails = view.checked.exit() != Exit::Passed;
    let tags = [Some(view.checked.status().name()), fails.then_some(FAILING), view.outlier.and(Some(OUTLIER))];
    let broken = VIOLATIONS.into_iter().filter(|&code| view.checked.violations.iter().any(|it| it.code() == code));
    tags.into_iter().flatten().chain(broken).collect()
}

pub(super) fn form(views: &[LevelView]) -> String {
    let all_tags: Vec<_> = views.iter().flat_map(tags).collect();
    let option = |tag: &str| {
        let levels = all_tags.iter().filter(|&&other| other == tag).count();
        (levels > 0).then(|| format!("<option value={tag}>{tag} ({levels})</option>"))
    };
    let filters = [FAILING].into_iter().chain(Status::ALL.map(Status::name)).chain(VIOLATIONS).chain([OUTLIER]);
    format!(
        r#"<form id=toolbar role=search autocomplete=off hidden>
<input name=words type=search placeholder="Name, id or file" aria-label="Search by name, id or file">
<select name=tag aria-label="Status"><option value="">All levels</option>{}</select>
<select name=order aria-label="Order"><option value=urgency>Failures first</option><option value=place>In file order</option>
<option value=name>By name</option><option value=longest>Longest first</option><option value=shortest>Shortest first</option>
<option value=work>Hardest to prove first</option></select>
<output name=count></output>
</form>"#,
        filters.filter_map(option).collect::<String>(),
    )
}
