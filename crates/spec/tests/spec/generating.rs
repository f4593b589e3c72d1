//! Generated inputs are valid, as large as asked, and reach the corners.

use super::{assert_round_trip, corpus, parse, request};

#[test]
fn whatever_is_generated_reads_back_the_same() {
    for (_, text) in corpus() {
        let spec = parse(text);
        let random = (0..200).map(|seed| request(seed, None, None));
        for request in random.chain(spec.extremes(&request(0, Some(300), None))) {
            assert_round_trip(&spec, &spec.generate(&request).unwrap());
        }
        spec.tiny().for_each(|input| assert_round_trip(&spec, &input));
    }
}

#[test]
fn a_size_is_a_limit_that_is_nearly_reached() {
    let spec = super::named("cases");
    assert_eq!(spec.generate(&request(1, Some(500), None)).unwrap().size(), 500);
}
