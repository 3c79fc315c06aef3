"""A ladder's results in the terminal."""

from frogai._pages.tables import print_report
from frogai.ladder._results import Results
from frogai.ladder._tables import details, standings, summary, title, warnings


def print_results(results: Results) -> None:
    tables = [standings(results), *details(results)]
    print_report(warnings(results), title(results), summary(results), tables)
