<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>bees_5.png</fileName>
    </sourceImageInformation>
  </Description>
  <Tags>
    <OtherTag ID="BT1" LABEL="MainZone" DESCRIPTION="block type MainZone"/>
    <OtherTag ID="BT2" LABEL="MarginTextZone" DESCRIPTION="block type MarginTextZone"/>
    <OtherTag ID="BT3" LABEL="NumberingZone" DESCRIPTION="block type NumberingZone"/>
    <OtherTag ID="BT4" LABEL="QuireMarksZone" DESCRIPTION="block type QuireMarksZone"/>
    <OtherTag ID="LT1" LABEL="DefaultLine" DESCRIPTION="line type DefaultLine"/>
  </Tags>
  <Layout>
    <Page ID="eSc_dummypage_" PHYSICAL_IMG_NR="0" WIDTH="1100" HEIGHT="1260">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="1100" HEIGHT="1260">
        <TextBlock ID="eSc_textblock_d1445d0a" TAGREFS="BT3" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29">
          <Shape>
            <Polygon POINTS="772 73 793 73 793 102 772 102"/>
          </Shape>
          <TextLine ID="eSc_line_bd72ad3f" TAGREFS="LT1" BASELINE="775 95 790 95" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29">
            <Shape>
              <Polygon POINTS="772 73 793 73 793 102 772 102"/>
            </Shape>
            <String CONTENT="5" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_e3e9c3b3" TAGREFS="BT2" HPOS="827" VPOS="313" WIDTH="212" HEIGHT="79">
          <Shape>
            <Polygon POINTS="827 313 1039 313 1039 392 827 392"/>
          </Shape>
          <TextLine ID="eSc_line_e35f12ce" TAGREFS="LT1" BASELINE="830 358 1029 358" HPOS="827" VPOS="341" WIDTH="205" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 341 1032 341 1032 364 827 364"/>
            </Shape>
            <String CONTENT="that they sing on that" HPOS="827" VPOS="341" WIDTH="205" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_025f5476" TAGREFS="LT1" BASELINE="830 386 1036 386" HPOS="827" VPOS="369" WIDTH="212" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 369 1039 369 1039 392 827 392"/>
            </Shape>
            <String CONTENT="night. I never heard it." HPOS="827" VPOS="369" WIDTH="212" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_0daffd32" TAGREFS="LT1" BASELINE="830 330 1021 330" HPOS="827" VPOS="313" WIDTH="197" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 313 1024 313 1024 336 827 336"/>
            </Shape>
            <String CONTENT="Midwinter. Some say" HPOS="827" VPOS="313" WIDTH="197" HEIGHT="23"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_efd3e26d" TAGREFS="BT1" HPOS="127" VPOS="164" WIDTH="661" HEIGHT="610">
          <Shape>
            <Polygon POINTS="127 164 788 164 788 774 127 774"/>
          </Shape>
          <TextLine ID="eSc_line_7af3b6ad" TAGREFS="LT1" BASELINE="261 663 323 663" HPOS="258" VPOS="648" WIDTH="68" HEIGHT="20">
            <Shape>
              <Polygon POINTS="258 648 326 648 326 668 258 668"/>
            </Shape>
            <String CONTENT="healthy" HPOS="258" VPOS="648" WIDTH="68" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_5084125a" TAGREFS="LT1" BASELINE="130 622 738 622" HPOS="127" VPOS="596" WIDTH="614" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 596 741 596 741 630 127 630"/>
            </Shape>
            <String CONTENT="with yellow thighs, you may know that the" HPOS="127" VPOS="596" WIDTH="614" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_12272654" TAGREFS="LT1" BASELINE="130 334 665 334" HPOS="127" VPOS="308" WIDTH="541" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 308 668 308 668 342 127 342"/>
            </Shape>
            <String CONTENT="midwinter will hear a low and steady" HPOS="127" VPOS="308" WIDTH="541" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_442cf2fb" TAGREFS="LT1" BASELINE="130 262 637 262" HPOS="127" VPOS="236" WIDTH="513" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 236 640 236 640 270 127 270"/>
            </Shape>
            <String CONTENT="whoever lays his ear to the straw at" HPOS="127" VPOS="236" WIDTH="513" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_90cd6115" TAGREFS="LT1" BASELINE="130 766 188 766" HPOS="127" VPOS="740" WIDTH="64" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 740 191 740 191 774 127 774"/>
            </Shape>
            <String CONTENT="lost." HPOS="127" VPOS="740" WIDTH="64" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_2f8d1b24" TAGREFS="LT1" BASELINE="130 190 704 190" HPOS="127" VPOS="164" WIDTH="580" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 164 707 164 707 198 127 198"/>
            </Shape>
            <String CONTENT="gether and keep one another warm, and" HPOS="127" VPOS="164" WIDTH="580" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_d1226f4a" TAGREFS="LT1" BASELINE="130 550 783 550" HPOS="127" VPOS="524" WIDTH="659" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 524 786 524 786 558 127 558"/>
            </Shape>
            <String CONTENT="first mild day, when you see them come home" HPOS="127" VPOS="524" WIDTH="659" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_95fa531c" TAGREFS="LT1" BASELINE="267 447 328 447" HPOS="264" VPOS="432" WIDTH="67" HEIGHT="20">
            <Shape>
              <Polygon POINTS="264 432 331 432 331 452 264 452"/>
            </Shape>
            <String CONTENT="deceive" HPOS="264" VPOS="432" WIDTH="67" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_b40b967d" TAGREFS="LT1" BASELINE="130 478 777 478" HPOS="127" VPOS="452" WIDTH="653" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 452 780 452 780 486 127 486"/>
            </Shape>
            <String CONTENT="the glare beguile them into flying. And on the" HPOS="127" VPOS="452" WIDTH="653" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_48d640b4" TAGREFS="LT1" BASELINE="130 694 743 694" HPOS="127" VPOS="668" WIDTH="619" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 668 746 668 746 702 127 702"/>
            </Shape>
            <String CONTENT="queen is hale and that your labour was not" HPOS="127" VPOS="668" WIDTH="619" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_8c7c020b" TAGREFS="LT1" BASELINE="130 406 785 406" HPOS="127" VPOS="380" WIDTH="661" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 380 788 380 788 414 127 414"/>
            </Shape>
            <String CONTENT="murmur. If snow lies long, shade the door, lest" HPOS="127" VPOS="380" WIDTH="661" HEIGHT="34"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
