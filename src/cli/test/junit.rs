//! The results of tests as JUnit XML.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use watchbill::{
    Error, Result, printable,
    tools::{TestReport, TestResult},
};

use super::report;

/// A suite to each file. A failure that a mod intends counts as skipped.
pub fn xml(results: &TestReport) -> Result<String> {
    let mut report = Report::new("watchbill");
    for tests in results.tests.chunk_by(|one, other| names(one).0 == names(other).0) {
        let mut suite = TestSuite::new(printable(names(&tests[0]).0));
        suite.add_test_cases(tests.iter().map(case));
        report.add_test_suite(suite);
    }
    let xml = report.to_string().map_err(|cause| Error::new(cause.to_string()))?;
    // XML forbids these two, and the library lets them through.
    Ok(xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

/// Those of its file and its function.
fn names(test: &TestResult) -> (&str, &str) {
    test.name.split_once("::").unwrap_or((&test.name, &test.name))
}

fn case(test: &TestResult) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(failure) = &test.failure {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(printable(failure.message()));
        status.set_description(
            report::lines(failure.to_string().lines()) + report::diffs(test).as_str(),
        );
    } else if let Some(reason) = &test.intended {
        status = TestCaseStatus::skipped();
        status.set_message(format!("fails as intended: {}", printable(reason)));
    }
    let (file, name) = names(test);
    let mut case = TestCase::new(printable(name), status);
    case.set_classname(printable(file)).set_time(Duration::from_secs_f64(test.seconds));
    if !test.printed.is_empty() {
        case.set_system_out(report::lines(&test.printed));
    }
    case
}
