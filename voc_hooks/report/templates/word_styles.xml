<!--
  The styles of the Word report. A user's template gets those that it lacks, by their names.
  Each colour is the theme's, and its value is filled in for programs that do not look it up.
  A template's Normal may indent and justify, so the styles for short lines undo both.
-->
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Microsoft YaHei" w:cs="Arial"/>
      <w:sz w:val="20"/><w:szCs w:val="20"/><w:lang w:val="en-GB" w:eastAsia="zh-CN"/>
    </w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="300" w:lineRule="atLeast"/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal">
    <w:name w:val="Normal"/><w:qFormat/>
    <w:pPr><w:widowControl/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/><w:snapToGrid w:val="0"/><w:spacing w:before="480" w:after="160" w:line="240" w:lineRule="auto"/>
      <w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
    <w:rPr><w:b/><w:color w:val="$dk2" w:themeColor="text2"/><w:sz w:val="46"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Subtitle">
    <w:name w:val="Subtitle"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/><w:snapToGrid w:val="0"/><w:spacing w:after="160"/>
      <w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
    <w:rPr><w:color w:val="$accent1" w:themeColor="accent1"/><w:sz w:val="26"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading1">
    <w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/><w:keepLines/>
      <w:pBdr><w:bottom w:val="single" w:sz="8" w:space="4" w:color="$accent1" w:themeColor="accent1"/></w:pBdr>
      <w:spacing w:before="480" w:after="200"/><w:ind w:firstLineChars="0" w:firstLine="0"/>
      <w:jc w:val="left"/><w:outlineLvl w:val="0"/>
    </w:pPr>
    <w:rPr><w:b/><w:color w:val="$dk2" w:themeColor="text2"/><w:sz w:val="32"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/><w:keepLines/><w:spacing w:before="360" w:after="100"/>
      <w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/><w:outlineLvl w:val="1"/>
    </w:pPr>
    <w:rPr><w:b/><w:color w:val="$dk2" w:themeColor="text2"/><w:sz w:val="24"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Quote">
    <w:name w:val="Quote"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:pBdr><w:left w:val="single" w:sz="18" w:space="10" w:color="$rule"/></w:pBdr>
      <w:spacing w:before="160" w:after="160"/><w:ind w:left="240" w:right="240" w:firstLineChars="0" w:firstLine="0"/>
      <w:jc w:val="left"/>
    </w:pPr>
    <w:rPr><w:color w:val="$dk2" w:themeColor="text2"/><w:sz w:val="21"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ListBullet">
    <w:name w:val="List Bullet"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:numPr><w:numId w:val="0"/></w:numPr><w:spacing w:after="80"/>
      <w:ind w:left="360" w:firstLineChars="0" w:hanging="360"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ListNumber">
    <w:name w:val="List Number"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:numPr><w:numId w:val="0"/></w:numPr><w:spacing w:after="100"/>
      <w:ind w:left="360" w:firstLineChars="0" w:hanging="360"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportSummary">
    <w:name w:val="Report Summary"/><w:basedOn w:val="ListNumber"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/><w:snapToGrid w:val="0"/><w:spacing w:after="100"/>
      <w:contextualSpacing w:val="0"/><w:jc w:val="left"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Caption">
    <w:name w:val="caption"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/><w:keepLines/><w:spacing w:before="200" w:after="80" w:line="240" w:lineRule="auto"/>
      <w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
    <w:rPr><w:b/><w:color w:val="$accent1" w:themeColor="accent1"/><w:sz w:val="18"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:after="0"/><w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="right"/></w:pPr>
    <w:rPr><w:color w:val="$quiet"/><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="TOCHeading">
    <w:name w:val="TOC Heading"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/>
    <w:pPr>
      <w:keepNext/><w:snapToGrid w:val="0"/><w:spacing w:before="720" w:after="160"/>
      <w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
    <w:rPr><w:b/><w:color w:val="$dk2" w:themeColor="text2"/><w:sz w:val="24"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportContents">
    <w:name w:val="Report Contents"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/>
    <w:pPr>
      <w:pBdr>
        <w:bottom w:val="single" w:sz="4" w:space="2" w:color="$rule"/>
        <w:between w:val="single" w:sz="4" w:space="2" w:color="$rule"/>
      </w:pBdr>
      <w:snapToGrid w:val="0"/><w:spacing w:before="40" w:after="0" w:line="240" w:lineRule="auto"/>
      <w:ind w:left="0" w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportHeadline">
    <w:name w:val="Report Headline"/><w:basedOn w:val="Caption"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr><w:keepLines/><w:snapToGrid w:val="0"/><w:spacing w:before="240" w:after="60"/></w:pPr>
    <w:rPr><w:b/><w:sz w:val="21"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportText">
    <w:name w:val="Report Text"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:widowControl/><w:spacing w:after="120"/><w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportCallout">
    <w:name w:val="Report Callout"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:pBdr>
        <w:top w:val="single" w:sz="4" w:space="5" w:color="$wash"/>
        <w:left w:val="single" w:sz="18" w:space="10" w:color="$accent1" w:themeColor="accent1"/>
        <w:bottom w:val="single" w:sz="4" w:space="5" w:color="$wash"/>
        <w:right w:val="single" w:sz="4" w:space="8" w:color="$wash"/>
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="$wash"/>
      <w:snapToGrid w:val="0"/><w:spacing w:before="160" w:after="200" w:line="320" w:lineRule="atLeast"/>
      <w:ind w:left="240" w:right="180" w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportAnswer">
    <w:name w:val="Report Answer"/><w:basedOn w:val="ReportCallout"/><w:next w:val="Normal"/><w:qFormat/>
    <w:rPr><w:sz w:val="22"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportDetail">
    <w:name w:val="Report Detail"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/><w:snapToGrid w:val="0"/><w:spacing w:before="0" w:after="80" w:line="270" w:lineRule="atLeast"/>
      <w:ind w:firstLineChars="0" w:firstLine="0"/><w:jc w:val="left"/>
    </w:pPr>
    <w:rPr><w:sz w:val="18"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportNote">
    <w:name w:val="Report Note"/><w:basedOn w:val="ReportDetail"/><w:next w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="60" w:after="160" w:line="230" w:lineRule="atLeast"/></w:pPr>
    <w:rPr><w:color w:val="$quiet"/><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportChart">
    <w:name w:val="Report Chart"/><w:basedOn w:val="ReportDetail"/><w:next w:val="Normal"/>
    <w:pPr><w:spacing w:after="0" w:line="240" w:lineRule="auto"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportCell">
    <w:name w:val="Report Cell"/><w:basedOn w:val="ReportDetail"/>
    <w:pPr><w:spacing w:before="40" w:after="40" w:line="240" w:lineRule="auto"/></w:pPr>
    <w:rPr><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Strong">
    <w:name w:val="Strong"/><w:qFormat/><w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="ReportAside">
    <w:name w:val="Report Aside"/><w:qFormat/>
    <w:rPr><w:color w:val="$quiet"/><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="ReportSmall">
    <w:name w:val="Report Small"/><w:rPr><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="table" w:customStyle="1" w:styleId="ReportTable">
    <w:name w:val="Report Table"/>
    <w:tblPr>
      <w:tblBorders>
        <w:bottom w:val="single" w:sz="4" w:space="0" w:color="$rule"/>
        <w:insideH w:val="single" w:sz="4" w:space="0" w:color="$rule"/>
      </w:tblBorders>
    </w:tblPr>
    <w:tblStylePr w:type="firstRow">
      <w:rPr><w:b/></w:rPr>
      <w:tcPr>
        <w:tcBorders><w:bottom w:val="single" w:sz="8" w:space="0" w:color="$accent1" w:themeColor="accent1"/></w:tcBorders>
        <w:shd w:val="clear" w:color="auto" w:fill="$wash"/>
      </w:tcPr>
    </w:tblStylePr>
  </w:style>
</w:styles>
