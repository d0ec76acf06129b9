"""The report as data. Every output format is made from this, and from nothing else.

To add a section, give it a module beside this one, a field in `Report` and a line in
`build_report`. Then show it:

- In the page and the Markdown: a value in render/view.py, and a block in both files of
  report/templates. The page's menu is at the top of report.html.
- In the workbook: a sheet in render/workbook.py.
- In the Word report: a step in render/word/document.py.
- Its headings go in messages/*/report.py, its entry in the menu in messages/*/page.py, and its
  block and value in docs/report.md.

A section that is made of exhibits needs only its line in `comparisons`: see exhibit.py.

`records` alone is not plain data: there may be a million, so it reads them as it is asked.

All text in a report is masked, and all of a model's words are checked. Numbers are still numbers.
All of it is for the client. What only the analyst is told is in `notices.for_analyst`.
"""

import time
from dataclasses import dataclass

from voc_hooks.report.basis.totals import GrandTotals
from voc_hooks.report.model import gaps, method, notices
from voc_hooks.report.model.brand_section import brand_section
from voc_hooks.report.model.changes import WaveComparison, compare_waves
from voc_hooks.report.model.cited_tables import cited_section
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.differences import SegmentSection, TrendSection
from voc_hooks.report.model.drivers import driver_section
from voc_hooks.report.model.exhibit import ExhibitSection
from voc_hooks.report.model.finding_charts import FindingCharts
from voc_hooks.report.model.findings import KeyFinding, key_findings
from voc_hooks.report.model.method import MethodTopic
from voc_hooks.report.model.overview import overview
from voc_hooks.report.model.questions import OpenQuestion, open_questions
from voc_hooks.report.model.records import ListedRecords
from voc_hooks.report.model.repeats import ShortSection, without_repeats
from voc_hooks.report.model.same_marks import with_same_marks
from voc_hooks.report.model.sample import SampleSection, sample_section
from voc_hooks.report.model.shares import ShareTable
from voc_hooks.report.model.terms import Hashtag, Term, counted_hashtags, counted_terms
from voc_hooks.report.model.themes import RankedTheme, ranked_themes
from voc_hooks.report.model.units import UnitSection, unit_section
from voc_hooks.report.model.wave_section import wave_section
from voc_hooks.schema.conclusions import Conclusions


@dataclass(frozen=True)
class Report:
    name: str
    question: str
    language: str
    date: str
    # Where the material names no writers, each record counts as one person.
    knows_people: bool
    is_by_record: bool  # Its sample can give no share of people.
    # Whether the units are notes, and not batches of rows, documents or conversations.
    has_notes: bool
    has_parts: bool  # Whether the units are worth counting, as batches of rows are not.
    has_repeat_writers: bool  # Without any, people and records are the same.
    totals: GrandTotals
    completed_units: int
    # The records that wait to be coded. While there are any, a count means "at least".
    awaiting: int

    notices: list[str]
    answer: str
    findings: list[KeyFinding]
    comparisons: list[ExhibitSection]
    overview: list[ExhibitSection]  # The themes, trends and segments below, as exhibits.
    short_sections: list[ShortSection]  # Those two, as the slides and the Word file have them.
    changes: WaveComparison | None
    trends: TrendSection | None
    segments: SegmentSection | None
    themes: list[RankedTheme]
    subjects: dict[str, str]  # Each name as labels have it, and as it is shown.
    by_month: ShareTable
    by_segment: list[ShareTable]
    terms: list[Term]
    hashtags: list[Hashtag]
    units: UnitSection
    sample: SampleSection
    questions: list[OpenQuestion]
    method_topics: list[MethodTopic]
    method: list[str]  # The same, with each topic as one text.
    brief_method: list[str]  # The few sentences that a last slide has room for.
    gaps: list[str]
    records: ListedRecords


def build_report(contents: Contents, conclusions: Conclusions | None) -> Report:
    """Make every section."""
    task = contents.task
    totals = contents.totals
    written = conclusions or Conclusions.model_construct()  # This one has nothing in it.
    completed_units, _ = task.progress()
    changes = compare_waves(contents)
    # Each of these is None where the task has nothing of its kind.
    possible: list[ExhibitSection | None] = [
        cited_section(contents, written.tables or []),
        brand_section(contents),
        wave_section(changes, contents),
        driver_section(contents),
    ]
    comparisons = [section for section in possible if section]
    client_notices = notices.for_client(contents, conclusions)
    answer = contents.prose.statement(written.answer)
    findings = key_findings(contents, written.findings, FindingCharts(contents, changes))
    summaries = overview(contents)
    short = without_repeats(contents, findings, [*comparisons, *summaries])
    findings, short = with_same_marks(findings, short)
    topics = method.method_topics(contents)
    return Report(
        name=contents.words.text(task.row.name),
        question=contents.words.text(task.row.question or ""),
        language=task.language,
        date=time.strftime("%Y-%m-%d"),
        knows_people=totals.knows_people,
        is_by_record=totals.store.is_by_record,
        has_notes=totals.has_notes,
        has_parts=totals.has_parts,
        has_repeat_writers=totals.has_repeat_writers,
        totals=totals.grand,
        completed_units=completed_units,
        awaiting=totals.awaiting,
        notices=client_notices,
        answer=answer,
        findings=findings,
        comparisons=comparisons,
        overview=summaries,
        short_sections=short,
        changes=changes,
        trends=contents.differences.trends,
        segments=contents.differences.segments,
        themes=ranked_themes(contents),
        subjects={each.name: contents.prose.subject(each.name) for each in contents.brands.all},
        by_month=contents.shares.month_table(),
        by_segment=contents.shares.segment_tables(),
        terms=counted_terms(contents, written.terms),
        hashtags=counted_hashtags(contents),
        units=unit_section(contents),
        sample=sample_section(contents),
        questions=open_questions(contents, written.questions),
        method_topics=topics,
        method=method.as_paragraphs(contents, topics),
        brief_method=method.brief_method(contents),
        gaps=gaps.gaps(contents),
        records=ListedRecords(contents),
    )
