//! Measurements beside theory, as a table and as a picture.

use std::error::Error;

use plotters::chart::SeriesLabelPosition::{LowerRight, UpperMiddle};
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use crate::Tally;

/// Blue and orange, which most colour-blind readers can tell apart.
const MEASURED: RGBColor = RGBColor(0, 90, 181);
const THEORY: RGBColor = RGBColor(230, 120, 0);

/// One row of the table, and one mark on the plot.
#[derive(Debug, Clone, PartialEq)]
pub struct Point {
    /// The value of what is being varied.
    pub x: u32,
    /// The rate that the formula gives.
    pub theory: f64,
    /// What was seen.
    pub tally: Tally,
}

/// How the plot's axes are spaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Both evenly, from zero.
    Linear,
    /// Both by powers of ten.
    Logarithmic,
}

/// The points as text, with `x_name` over the first column.
pub fn table(x_name: &str, points: &[Point]) -> String {
    let row = |point: &Point| {
        let interval = point.tally.interval();
        let [theory, rate, low, high] =
            [point.theory, point.tally.rate(), interval.low, interval.high].map(percent);
        format!("{:>7} {theory:>10} {rate:>10}   {low} to {high}\n", point.x)
    };
    let heading = format!("{x_name:>7} {:>10} {:>10}   95% interval\n", "theory", "measured");
    heading + &points.iter().map(row).collect::<String>()
}

/// The points, which are in order of `x`, as an SVG file.
pub fn plot(
    title: &str,
    x_name: &str,
    scale: Scale,
    points: &[Point],
) -> Result<String, Box<dyn Error>> {
    let (first, last) = points.first().zip(points.last()).ok_or("there is nothing to plot")?;
    let (left, right) = (f64::from(first.x), f64::from(last.x));
    let rates = points.iter().flat_map(|point| [point.theory, point.tally.interval().high]);
    let top = rates.clone().fold(0.0, f64::max);
    match scale {
        Scale::Linear => {
            draw(title, x_name, (0.0..right + 1.0, 0.0..top * 1.05), UpperMiddle, points)
        }
        Scale::Logarithmic => {
            let bottom = rates.fold(top, f64::min).max(1e-12) / 10.0;
            let axes = ((left / 1.25..right * 1.25).log_scale(), (bottom..top * 2.0).log_scale());
            draw(title, x_name, axes, LowerRight, points)
        }
    }
}

fn draw<Axis>(
    title: &str,
    x_name: &str,
    (x, y): (Axis, Axis),
    legend: SeriesLabelPosition,
    points: &[Point],
) -> Result<String, Box<dyn Error>>
where
    Axis: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
{
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, (760, 460)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&canvas)
            .caption(title, ("sans-serif", 22))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(84)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 16))
            .x_desc(x_name)
            .y_desc("false-positive rate")
            .x_label_formatter(&|x| x.to_string())
            .y_label_formatter(&|&rate| percent(rate))
            .draw()?;

        let line = THEORY.stroke_width(2);
        chart
            .draw_series(LineSeries::new(
                points.iter().map(|point| (point.x.into(), point.theory)),
                line,
            ))?
            .label("theory")
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));

        // A logarithmic axis has no zero, so a rate of zero is drawn on the floor.
        let floor = chart.y_range().start;
        let bar = |point: &Point| {
            let interval = point.tally.interval();
            let [low, rate, high] =
                [interval.low, point.tally.rate(), interval.high].map(|rate| rate.max(floor));
            ErrorBar::new_vertical(point.x.into(), low, rate, high, MEASURED.filled(), 7)
        };
        chart
            .draw_series(points.iter().map(bar))?
            .label("measured, with its 95% interval")
            .legend(|(x, y)| Circle::new((x + 10, y), 3, MEASURED.filled()));
        chart
            .configure_series_labels()
            .position(legend)
            .label_font(("sans-serif", 16))
            .background_style(WHITE)
            .border_style(BLACK.mix(0.3))
            .draw()?;
        canvas.present()?;
    }
    Ok(svg)
}

/// A percentage to three significant figures, or a power of ten if it is tiny.
fn percent(rate: f64) -> String {
    match rate {
        0.0 => "0".to_owned(),
        ..0.99e-4 => format!("{rate:.1e}"),
        _ => {
            let decimals = (-rate.log10().floor()) as usize;
            format!("{:.decimals$}%", 100.0 * rate)
        }
    }
}
