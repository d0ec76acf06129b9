<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# A chart part for PowerPoint and Word. Both refuse elements that are out of the schema's order. #}
{% macro fill(name, opacity=100) %}
<a:solidFill><a:schemeClr val="{{ name }}">{% if opacity < 100 %}<a:alpha val="{{ opacity * 1000 }}"/>{% endif %}</a:schemeClr></a:solidFill>
{% endmacro %}

{% macro font(tag, is_bold) %}
<a:{{ tag }} sz="{{ (look.font_size * 100) | round | int }}" b="{{ is_bold | int }}">
  {{ fill("tx1") }}
  <a:latin typeface="+mn-lt"/><a:ea typeface="+mn-ea"/><a:cs typeface="+mn-cs"/>
</a:{{ tag }}>
{% endmacro %}

{% macro text(is_bold=false, body='') %}
<c:txPr><a:bodyPr {{ body | safe }}/><a:lstStyle/><a:p><a:pPr>{{ font("defRPr", is_bold) }}</a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>
{% endmacro %}

{% macro place(box, is_inner=false) %}
<c:layout><c:manualLayout>
  {% if is_inner %}<c:layoutTarget val="inner"/>{% endif %}
  <c:xMode val="edge"/><c:yMode val="edge"/>
  <c:x val="{{ '%.4f' % (box.left / look.frame.right) }}"/>
  <c:y val="{{ '%.4f' % (box.top / look.frame.bottom) }}"/>
  <c:w val="{{ '%.4f' % ((box.right - box.left) / look.frame.right) }}"/>
  <c:h val="{{ '%.4f' % ((box.bottom - box.top) / look.frame.bottom) }}"/>
</c:manualLayout></c:layout>
{% endmacro %}

{% macro cells(column, row, count) %}
<c:f>Sheet1!${{ letter(column) }}${{ row }}{% if count > 1 %}:${{ letter(column) }}${{ row + count - 1 }}{% endif %}</c:f>
{% endmacro %}

{% macro names(texts, column, row) %}
<c:strRef>{{ cells(column, row, texts | length) }}<c:strCache>
  <c:ptCount val="{{ texts | length }}"/>
  {% for name in texts %}
  <c:pt idx="{{ loop.index0 }}"><c:v>{{ name }}</c:v></c:pt>
  {% endfor %}
</c:strCache></c:strRef>
{% endmacro %}

{% macro numbers(values, number_format, column, row) %}
<c:numRef>{{ cells(column, row, values | length) }}<c:numCache>
  <c:formatCode>{{ number_format }}</c:formatCode>
  <c:ptCount val="{{ values | length }}"/>
  {% for value in values %}
  {% if value is not none %}
  <c:pt idx="{{ loop.index0 }}"><c:v>{{ value }}</c:v></c:pt>
  {% endif %}
  {% endfor %}
</c:numCache></c:numRef>
{% endmacro %}

{% macro label_look(number_format, side, is_bold, has_name, has_value) %}
<c:numFmt formatCode="{{ number_format }}" sourceLinked="0"/>
<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
{{ text(is_bold, 'wrap="none"') }}
<c:dLblPos val="{{ side }}"/>
<c:showLegendKey val="0"/><c:showVal val="{{ has_value | int }}"/><c:showCatName val="0"/>
<c:showSerName val="{{ has_name | int }}"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
{% if has_name and has_value %}<c:separator>: </c:separator>{% endif %}
{% endmacro %}

{% macro labels(points, number_format) %}
<c:dLbls>
  {% for point in points %}
  {% set own = point.label %}
  {# A bar's label that is like the rest is left to its series, so that one edit changes all. #}
  {% if own and (chart.kind != "bars" or own.is_bold or own.number_format != number_format) %}
  <c:dLbl>
    <c:idx val="{{ loop.index0 }}"/>
    {{ label_look(own.number_format, own.side, own.is_bold, own.has_name, own.has_value) }}
  </c:dLbl>
  {% endif %}
  {% endfor %}
  {% if chart.kind == "bars" %}
  {{ label_look(number_format, "outEnd", false, false, true) }}
  {% else %}
  {{ label_look(number_format, "t", false, false, false) }}
  {% endif %}
</c:dLbls>
{% endmacro %}

{% macro marker(colour, size, is_hollow=false) %}
<c:marker><c:symbol val="circle"/><c:size val="{{ size }}"/><c:spPr>
  {{ fill("bg1") if is_hollow else fill(*colour) }}<a:ln w="12700">{{ fill(*colour) }}</a:ln>
</c:spPr></c:marker>
{% endmacro %}

{% macro heading(position, name, column, row) %}
<c:idx val="{{ position }}"/><c:order val="{{ position }}"/>
<c:tx>{{ names([name], column, row) }}</c:tx>
{% endmacro %}

{% macro axis_line() %}
<c:spPr><a:ln w="9525">{{ fill("tx1", 35) }}</a:ln></c:spPr>
{% endmacro %}

{% macro value_axis(axis, id, crossed, side) %}
<c:valAx>
  <c:axId val="{{ id }}"/>
  <c:scaling>
    <c:orientation val="minMax"/>
    <c:max val="{{ '%.6g' % axis.high }}"/><c:min val="{{ '%.6g' % axis.low }}"/>
  </c:scaling>
  <c:delete val="{{ 0 if axis.step else 1 }}"/>
  <c:axPos val="{{ side }}"/>
  {% if axis.title %}
  <c:title>
    <c:tx><c:rich>
      <a:bodyPr rot="{{ -5400000 if side == 'l' else 0 }}" vert="horz"/><a:lstStyle/>
      <a:p><a:r>{{ font("rPr", false) }}<a:t>{{ axis.title }}</a:t></a:r></a:p>
    </c:rich></c:tx>
    <c:overlay val="0"/>
  </c:title>
  {% endif %}
  <c:numFmt formatCode="{{ axis.number_format }}" sourceLinked="0"/>
  <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
  {% if chart.kind == "scatter" %}
  {{ axis_line() }}
  {% else %}
  <c:spPr><a:ln><a:noFill/></a:ln></c:spPr>
  {% endif %}
  {{ text() }}
  <c:crossAx val="{{ crossed }}"/><c:crosses val="autoZero"/>
  <c:crossBetween val="{{ 'midCat' if chart.kind == 'scatter' else 'between' }}"/>
  {% if axis.step %}<c:majorUnit val="{{ '%.6g' % axis.step }}"/>{% endif %}
</c:valAx>
{% endmacro %}

{% macro category_axis(orientation, side) %}
<c:catAx>
  <c:axId val="1"/>
  <c:scaling><c:orientation val="{{ orientation }}"/></c:scaling>
  <c:delete val="0"/>
  <c:axPos val="{{ side }}"/>
  <c:numFmt formatCode="General" sourceLinked="0"/>
  <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
  {{ axis_line() }}
  {# LibreOffice ignores the step, and skips crowded names only where their text has an angle. #}
  {{ text(body='rot="0" vert="horz"' if chart.label_step == 1 else 'rot="1000" vert="horz"') }}
  <c:crossAx val="2"/><c:crosses val="autoZero"/>
  <c:auto val="0"/><c:lblAlgn val="ctr"/><c:lblOffset val="100"/>
  <c:tickLblSkip val="{{ chart.label_step }}"/><c:noMultiLvlLbl val="1"/>
</c:catAx>
{% endmacro %}

{% macro month_axis() %}
<c:dateAx>
  <c:axId val="1"/>
  <c:scaling><c:orientation val="minMax"/></c:scaling>
  <c:delete val="0"/>
  <c:axPos val="b"/>
  <c:numFmt formatCode="yyyy\-mm" sourceLinked="0"/>
  <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
  {{ axis_line() }}
  {{ text(body='rot="0" vert="horz"') }}
  <c:crossAx val="2"/><c:crosses val="autoZero"/>
  <c:auto val="1"/><c:lblOffset val="100"/><c:baseTimeUnit val="months"/>
  <c:majorUnit val="{{ chart.label_step }}"/><c:majorTimeUnit val="months"/>
</c:dateAx>
{% endmacro %}
<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<c:date1904 val="0"/>
<c:roundedCorners val="0"/>
<c:chart>
<c:autoTitleDeleted val="1"/>
<c:plotArea>
{{ place(chart.plot, is_inner=true) }}
{% if chart.kind == "bars" %}
<c:barChart>
  <c:barDir val="bar"/><c:grouping val="clustered"/><c:varyColors val="0"/>
  {% for series in chart.series %}
  <c:ser>
    {{ heading(loop.index0, series.name, loop.index, 1) }}
    <c:spPr>{{ fill(*series.colour) }}<a:ln><a:noFill/></a:ln></c:spPr>
    <c:invertIfNegative val="0"/>
    {% for point in series.points %}
    {% if point.colour != series.colour %}
    <c:dPt>
      <c:idx val="{{ loop.index0 }}"/><c:invertIfNegative val="0"/><c:bubble3D val="0"/>
      <c:spPr>{{ fill(*point.colour) }}<a:ln><a:noFill/></a:ln></c:spPr>
    </c:dPt>
    {% endif %}
    {% endfor %}
    {{ labels(series.points, series.number_format) }}
    <c:cat>{{ names(chart.categories, 0, 2) }}</c:cat>
    <c:val>{{ numbers(series.values, series.number_format, loop.index, 2) }}</c:val>
  </c:ser>
  {% endfor %}
  <c:gapWidth val="{{ chart.gap }}"/><c:overlap val="0"/>
  <c:axId val="1"/><c:axId val="2"/>
</c:barChart>
{{ category_axis("minMax" if chart.runs_upwards else "maxMin", "l") }}
{{ value_axis(chart.axis, 2, 1, "b" if chart.runs_upwards else "t") }}
{% elif chart.kind == "lines" %}
<c:lineChart>
  <c:grouping val="standard"/><c:varyColors val="0"/>
  {% for series in chart.series %}
  <c:ser>
    {{ heading(loop.index0, series.name, loop.index, 1) }}
    {% if series.is_dashed %}
    <c:spPr><a:ln w="15875">{{ fill(*series.colour) }}<a:prstDash val="dash"/></a:ln></c:spPr>
    <c:marker><c:symbol val="none"/></c:marker>
    {% else %}
    <c:spPr><a:ln w="28575" cap="rnd">{{ fill(*series.colour) }}<a:round/></a:ln></c:spPr>
    {{ marker(series.colour, 5) }}
    {% for point in series.points %}
    {% if point.is_hollow %}
    <c:dPt><c:idx val="{{ loop.index0 }}"/>{{ marker(point.colour, 5, true) }}<c:bubble3D val="0"/></c:dPt>
    {% endif %}
    {% endfor %}
    {% endif %}
    {{ labels(series.points, series.number_format) }}
    {% if chart.months %}
    <c:cat>{{ numbers(chart.months, "yyyy\\-mm", 0, 2) }}</c:cat>
    {% else %}
    <c:cat>{{ names(chart.categories, 0, 2) }}</c:cat>
    {% endif %}
    <c:val>{{ numbers(series.values, series.number_format, loop.index, 2) }}</c:val>
    <c:smooth val="0"/>
  </c:ser>
  {% endfor %}
  <c:marker val="1"/>
  <c:axId val="1"/><c:axId val="2"/>
</c:lineChart>
{{ month_axis() if chart.months else category_axis("minMax", "b") }}
{{ value_axis(chart.axis, 2, 1, "l") }}
{% else %}
{% set across, up = chart.series %}
<c:scatterChart>
  <c:scatterStyle val="lineMarker"/><c:varyColors val="0"/>
  {# Each point is a series, so that its label is its name in the workbook. #}
  {% for point in up.points %}
  {% set row = loop.index + 1 %}
  <c:ser>
    {{ heading(loop.index0, chart.categories[loop.index0], 0, row) }}
    <c:spPr><a:ln w="19050">{{ fill(*point.colour) }}</a:ln></c:spPr>
    {{ marker(point.colour, 8) }}
    {{ labels([point], "General") }}
    <c:xVal>{{ numbers([across.values[loop.index0]], across.number_format, 1, row) }}</c:xVal>
    <c:yVal>{{ numbers([point.value], up.number_format, 2, row) }}</c:yVal>
    <c:smooth val="0"/>
  </c:ser>
  {% endfor %}
  <c:axId val="1"/><c:axId val="2"/>
</c:scatterChart>
{{ value_axis(chart.across, 1, 2, "b") }}
{{ value_axis(chart.axis, 2, 1, "l") }}
{% endif %}
<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
</c:plotArea>
{% if chart.legend %}
<c:legend><c:legendPos val="t"/>{{ place(chart.legend) }}<c:overlay val="0"/>{{ text() }}</c:legend>
{% endif %}
<c:plotVisOnly val="1"/>
<c:dispBlanksAs val="gap"/>
</c:chart>
<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
{{ text() }}
</c:chartSpace>
