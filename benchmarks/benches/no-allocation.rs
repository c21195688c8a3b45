//! Task 26: lookups with a reused buffer, against `format!`.

use std::hint::black_box;

use benchmarks::{Comparison, summarise};
use bloom_atomic::AtomicFilter;
use bloom_filter::Params;

const LOOKUPS: usize = 100_000;

fn lookups<F>(contains: impl Fn(&F, &str, usize) -> bool) -> impl Fn(&F) {
    move |filter| {
        for user in 0..LOOKUPS {
            black_box(contains(filter, black_box("acme-corporation"), user));
        }
    }
}

fn main() {
    let params = Params::new(958_506, 7, 26).unwrap();
    let mut comparison = Comparison::new("a miss on a formatted key", LOOKUPS);
    comparison.time(
        "format!",
        || AtomicFilter::new(params),
        lookups(|it: &AtomicFilter, tenant, user| {
            it.contains(format!("{tenant}/{user}/cart").as_bytes())
        }),
    );
    {
        use bloom_keys::FormattingFilter as Filter;
        let job =
            lookups(|it: &Filter, tenant, user| it.contains(format_args!("{tenant}/{user}/cart")));
        comparison.time("reference", || Filter::new(params), job);
    }
    #[cfg(feature = "yours-no-allocation")]
    {
        use task_26::FormattingFilter as Filter;
        let job =
            lookups(|it: &Filter, tenant, user| it.contains(format_args!("{tenant}/{user}/cart")));
        comparison.time("yours", || Filter::new(params), job);
    }
    summarise(&[comparison]);
}
