"""The values of the trends and the segments that a report names."""

from voc_hooks.report.basis.share_words import are_comparable
from voc_hooks.report.model.differences import Segment, SegmentSection, Trend, TrendSection
from voc_hooks.report.render.chart_view import ChartView, Values
from voc_hooks.report.render.wording import Wording


class DifferenceView:
    def __init__(self, wording: Wording, charts: ChartView) -> None:
        self._wording = wording
        self._charts = charts

    def trends(self, trends: TrendSection | None) -> Values | None:
        if trends is None:
            return None
        return {
            "named": [self._trend(trend) for trend in trends.named],
            "verdict": self._wording.trends_verdict(trends),
            "note": self._wording.trends_note(trends),
            "toWatch": [
                {**self._trend(trend), "text": self._wording.to_watch(trend)}
                for trend in trends.to_watch
            ],
        }

    def _trend(self, trend: Trend) -> Values:
        wording = self._wording
        return {
            "theme": trend.theme,
            "stance": trend.stance,
            "title": wording.title(trend),
            "direction": trend.direction,
            "text": wording.trend(trend),
            "before": self._charts.share(wording.period(trend.before), trend.before.figure),
            "after": self._charts.share(wording.period(trend.after), trend.after.figure),
            "isComparable": are_comparable(trend.before.figure, trend.after.figure),
            "turn": trend.after.first_month,
            "chart": self._charts.chart(trend.chart),
        }

    def segments(self, segments: SegmentSection | None) -> Values | None:
        if segments is None:
            return None
        return {
            "named": [self._segment(segment) for segment in segments.named],
            "verdict": self._wording.segments_verdict(segments),
            "note": self._wording.segments_note(segments),
        }

    def _segment(self, segment: Segment) -> Values:
        wording = self._wording
        chart = self._charts.share_bars(segment.bars)
        chart["bars"][segment.bars.index(segment.own)]["isNamed"] = True
        return {
            "theme": segment.theme,
            "stance": segment.stance,
            "title": wording.title(segment),
            "field": segment.field,
            "value": segment.own.label,
            "share": wording.share(segment.own.figure),
            "size": wording.out_of(segment.own.figure),
            "direction": segment.direction,
            "text": wording.segment(segment),
            **chart,
        }
