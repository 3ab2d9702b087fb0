//! Draws a chart's grid as SVG.

use movelab_stepping::chart::{Arrow, Cell, Chart, ChartBox, Route, State};
use yew::prelude::*;

const WIDTH: i32 = 620;
const ROW: i32 = 50;
const HALF_HEIGHT: i32 = 15;
const LEFT_RAIL: i32 = 8;
const RIGHT_RAIL: i32 = WIDTH - 6;

/// The edges and the middle of a box.
struct Frame {
    left: i32,
    right: i32,
    x: i32,
    y: i32,
}

fn frame(cell: Cell) -> Frame {
    let (left, right) = if cell.aside { (382, 596) } else { (44, 316) };
    Frame { left, right, x: (left + right) / 2, y: i32::from(cell.row) * ROW + HALF_HEIGHT + 4 }
}

/// `description` is what a screen reader hears in place of the drawing.
pub fn view(chart: &Chart, description: String) -> Html {
    let height = i32::from(chart.rows) * ROW - 12;
    // Arrows share stretches, so those taken are drawn last.
    let arrows = [false, true]
        .into_iter()
        .flat_map(|taken| chart.arrows.iter().filter(move |arrow| arrow.taken == taken));
    html! {
        <svg class="chart" role="img" aria-label={description} viewBox={format!("0 0 {WIDTH} {height}")}>
            { for arrows.map(arrow) }
            { for chart.boxes.iter().map(chart_box) }
        </svg>
    }
}

fn chart_box(chart_box: &ChartBox) -> Html {
    let Frame { left, right, x, y } = frame(chart_box.cell);
    let state = match chart_box.state {
        State::NotTaken => "not-taken",
        State::Passed => "passed",
        State::Current => "current",
        State::Next => "next",
    };
    let radius = if chart_box.is_question { HALF_HEIGHT } else { 5 };
    html! {
        <g class={classes!("node", state)}>
            <rect x={left.to_string()} y={(y - HALF_HEIGHT).to_string()} rx={radius.to_string()}
                width={(right - left).to_string()} height={(2 * HALF_HEIGHT).to_string()} />
            <text x={x.to_string()} y={y.to_string()}>{ chart_box.label.clone() }</text>
        </g>
    }
}

fn arrow(arrow: &Arrow) -> Html {
    let (from, to) = (frame(arrow.from), frame(arrow.to));
    let bottom = from.y + HALF_HEIGHT;
    let gap = from.y + ROW / 2;
    let above_crossing = ((from.right + to.left) / 2, to.y - 9, "middle");
    let (path, (x, y, anchor)) = match arrow.route {
        Route::Down => (format!("M{} {bottom}V{}", from.x, to.y), (from.x + 9, gap, "start")),
        Route::Across => (format!("M{} {}H{}", from.right, from.y, to.left), above_crossing),
        Route::Elbow => (format!("M{} {bottom}V{}H{}", from.x, to.y, to.left), above_crossing),
        Route::Rejoin => (
            format!("M{} {bottom}V{gap}H{}L{} {}", from.x, to.right + 12, to.right - 20, to.y),
            above_crossing,
        ),
        Route::LeftRail => {
            let label = ((LEFT_RAIL + from.left) / 2, from.y - 9, "middle");
            (format!("M{} {}H{LEFT_RAIL}V{}H{}", from.left, from.y, to.y, to.left), label)
        }
        Route::RightRail => {
            (format!("M{} {}H{RIGHT_RAIL}V{}H{}", from.right, from.y, to.y, to.right), above_crossing)
        }
    };
    html! {
        <g class={classes!("arrow", arrow.taken.then_some("taken"))}>
            <path d={path} />
            <text x={x.to_string()} y={y.to_string()} text-anchor={anchor}>{ arrow.label }</text>
        </g>
    }
}
