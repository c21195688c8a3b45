//! The results, as Markdown tables and a plot.

use std::collections::HashMap;
use std::error::Error;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::contenders::Contender;
use super::keys::Keys;
use super::race::Time;

struct Row {
    table: &'static str,
    work: String,
    /// Ours, then the peer's.
    times: [Time; 2],
    /// Each side's bits a key and measured rate.
    costs: [String; 2],
}

impl Row {
    fn speed_up(&self) -> f64 {
        self.times[1].nanoseconds / self.times[0].nanoseconds
    }
}

#[derive(Default)]
pub struct Report {
    rows: Vec<Row>,
    /// Of the filters that are being compared at present, by name.
    costs: HashMap<String, String>,
    setting: String,
}

impl Report {
    /// Measures a full filter, for the rows that follow.
    pub fn describe<K>(
        &mut self,
        setting: &str,
        filter: &Contender<K>,
        keys: &Keys<K>,
        capacity: u64,
    ) {
        if setting != self.setting {
            eprintln!("{setting}…");
            self.begin(setting);
        }
        let percent = 100.0 * (filter.count)(&keys.strangers) as f64 / keys.strangers.len() as f64;
        let bits =
            (filter.bytes)().map(|bytes| format!("{:.1}", 8.0 * bytes as f64 / capacity as f64));
        let digits = if percent < 0.3 { 3 } else { 2 };
        let cost = format!("{}, {percent:.digits$}%", bits.as_deref().unwrap_or("?"));
        self.costs.insert(filter.name.clone(), cost);
    }

    /// Forgets the filters that were described.
    pub fn begin(&mut self, setting: &str) {
        self.costs.clear();
        self.setting = setting.into();
    }

    pub fn add(&mut self, table: &'static str, work: String, times: [Time; 2]) {
        let cost = |time: &Time| self.costs.get(&time.name.replace(", prefetched", "")).cloned();
        let costs = times.each_ref().map(|time| cost(time).unwrap_or_default());
        self.rows.push(Row { table, work, times, costs });
    }

    fn rows_of(&self, table: &str) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.table == table)
    }

    pub fn print(&self, tables: impl IntoIterator<Item = &'static str>) {
        for table in tables {
            println!("\n## {table}\n");
            println!(
                "| Work | Ours, ns | Bits a key, rate | Peer | ns | Bits a key, rate | Ratio |"
            );
            println!("|---|--:|---|---|--:|---|--:|");
            for row @ Row { work, times: [ours, theirs], costs: [our_cost, their_cost], .. } in
                self.rows_of(table)
            {
                let digits = if ours.nanoseconds < 1.0 { 2 } else { 1 };
                println!(
                    "| {work} | {:.digits$} | {our_cost} | {} | {:.digits$} | {their_cost} | {:.2}x |",
                    ours.nanoseconds,
                    theirs.name,
                    theirs.nanoseconds,
                    row.speed_up()
                );
            }
        }
    }

    /// A bar for each row, from "equally fast" to its ratio, on a logarithmic axis.
    pub fn plot(
        &self,
        path: &str,
        tables: impl IntoIterator<Item = &'static str>,
    ) -> Result<(), Box<dyn Error>> {
        const ROW: i32 = 16;
        let x_of = |ratio: f64| 620 + (55.0 * ratio.log2()) as i32;
        let tables: Vec<_> =
            tables.into_iter().map(|it| (it, self.rows_of(it).collect::<Vec<_>>())).collect();
        let height = ROW * (3 + tables.iter().map(|(_, rows)| rows.len() as i32 + 2).sum::<i32>());
        let page = SVGBackend::new(path, (940, height as u32)).into_drawing_area();
        page.fill(&WHITE)?;
        let text =
            |size, side| TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
        page.draw_text(
            "bloom-toolkit's speed, as a multiple of the peer's",
            &text(20, HPos::Left),
            (10, ROW),
        )?;
        for ratio in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0] {
            let (x, shade) = (x_of(ratio), BLACK.mix(if ratio == 1.0 { 0.8 } else { 0.15 }));
            page.draw(&PathElement::new([(x, 2 * ROW), (x, height)], shade))?;
            page.draw_text(&format!("{ratio}x"), &text(14, HPos::Center), (x, ROW))?;
        }
        let mut y = ROW;
        for (table, rows) in tables {
            y += 2 * ROW;
            page.draw_text(table, &text(17, HPos::Left), (10, y))?;
            for row in rows {
                y += ROW;
                let (ratio, peer) =
                    (row.speed_up(), row.times[1].name.split(" (").next().unwrap_or_default());
                let colour = if ratio < 1.0 { RGBColor(213, 94, 0) } else { RGBColor(0, 114, 178) };
                page.draw_text(
                    &format!("{} · {peer}", row.work),
                    &text(14, HPos::Right),
                    (440, y),
                )?;
                let [left, right] = [ratio.min(1.0), ratio.max(1.0)].map(x_of);
                page.draw(&Rectangle::new([(left, y - 5), (right, y + 5)], colour.filled()))?;
                page.draw_text(&format!("{ratio:.1}"), &text(14, HPos::Left), (right + 5, y))?;
            }
        }
        Ok(page.present()?)
    }
}
