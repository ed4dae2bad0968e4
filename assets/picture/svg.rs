//! Joins recorded screens into one animated SVG.
//!
//! The frames lie one below the other, and a CSS animation moves each into view in turn. That needs no
//! script, so it plays in an `img` tag. A viewer that does not animate shows the first frame.

use std::time::Duration;

use crate::row::{self, CELL_HEIGHT, CELL_WIDTH, PAPER};

const MARGIN: usize = 16;

pub struct Frame {
    pub screen: vt100::Screen,
    pub duration: Duration,
}

pub fn animation(frames: &[Frame]) -> String {
    let (rows, cols) = frames.first().map_or((0, 0), |frame| frame.screen.size());
    let width = usize::from(cols * CELL_WIDTH) + 2 * MARGIN;
    let height = usize::from(rows * CELL_HEIGHT) + 2 * MARGIN;
    let total: Duration = frames.iter().map(|frame| frame.duration).sum();
    let (seconds, keyframes) = (total.as_secs_f32(), keyframes(frames, total, height));
    let (definitions, strip) = strip(frames, height);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>
text{{font-family:"DejaVu Sans Mono",Menlo,Consolas,monospace;font-size:16.6px;text-anchor:middle}}
.fill{{shape-rendering:crispEdges}}
#strip{{animation:play {seconds:.2}s step-end infinite}}
@media (prefers-reduced-motion:reduce){{#strip{{animation:none}}}}
@keyframes play{{
{keyframes}}}
</style>
<defs>
{definitions}</defs>
<clipPath id="window"><rect width="{width}" height="{height}"/></clipPath>
<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
<g clip-path="url(#window)"><g id="strip">
{strip}</g></g>
</svg>
"#
    )
}

fn keyframes(frames: &[Frame], total: Duration, height: usize) -> String {
    let mut css = String::new();
    let mut start = Duration::ZERO;
    for (index, frame) in frames.iter().enumerate() {
        let (percent, top) = (100.0 * start.div_duration_f32(total), index * height);
        css += &format!("{percent:.2}%{{transform:translateY(-{top}px)}}\n");
        start += frame.duration;
    }
    css
}

/// Returns the distinct rows, and the frames that refer to them. Most rows are in many frames, so this
/// keeps the file small.
fn strip(frames: &[Frame], height: usize) -> (String, String) {
    let mut distinct: Vec<String> = Vec::new();
    let mut strip = String::new();
    for (index, Frame { screen, .. }) in frames.iter().enumerate() {
        let top = index * height + MARGIN;
        strip += &format!(r#"<g transform="translate({MARGIN} {top})">"#);
        for row in 0..screen.size().0 {
            let shapes = row::shapes(screen, row);
            let known = distinct.iter().position(|other| *other == shapes);
            let id = known.unwrap_or_else(|| {
                distinct.push(shapes);
                distinct.len() - 1
            });
            strip += &format!(r##"<use xlink:href="#r{id}" y="{}"/>"##, row * CELL_HEIGHT);
        }
        strip += "</g>\n";
    }
    let mut definitions = String::new();
    for (id, shapes) in distinct.iter().enumerate() {
        definitions += &format!("<g id=\"r{id}\">{shapes}</g>\n");
    }
    (definitions, strip)
}
