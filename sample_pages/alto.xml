<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v4# http://www.loc.gov/standards/alto/v4/alto-4-2.xsd">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>alto.png</fileName>
    </sourceImageInformation>
  </Description>
  <Tags>
    <OtherTag ID="BT1" LABEL="MainZone"/>
    <OtherTag ID="BT2" LABEL="MarginTextZone"/>
    <OtherTag ID="BT3" LABEL="NumberingZone"/>
    <OtherTag ID="LT1" LABEL="DefaultLine"/>
  </Tags>
  <Layout>
    <Page ID="page" PHYSICAL_IMG_NR="1" WIDTH="1500" HEIGHT="1050">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="1500" HEIGHT="1050">
        <TextBlock ID="folio" TAGREFS="BT3" HPOS="1042" VPOS="125" WIDTH="66" HEIGHT="63">
          <Shape><Polygon POINTS="1042 125 1108 125 1108 188 1042 188"/></Shape>
          <TextLine ID="number" TAGREFS="LT1" BASELINE="1050 170 1100 170" HPOS="1050" VPOS="133" WIDTH="50" HEIGHT="47">
            <Shape><Polygon POINTS="1050 133 1100 133 1100 180 1050 180"/></Shape>
            <String CONTENT="42" HPOS="1050" VPOS="133" WIDTH="50" HEIGHT="47"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="margin" TAGREFS="BT2" HPOS="1152" VPOS="486" WIDTH="263" HEIGHT="164">
          <Shape><Polygon POINTS="1152 486 1415 486 1415 650 1152 650"/></Shape>
          <TextLine ID="note1" TAGREFS="LT1" BASELINE="1160 520 1407 520" HPOS="1160" VPOS="494" WIDTH="247" HEIGHT="33">
            <Shape><Polygon POINTS="1160 494 1407 494 1407 527 1160 527"/></Shape>
            <String CONTENT="The log is now kept" HPOS="1160" VPOS="494" WIDTH="247" HEIGHT="33"/>
          </TextLine>
          <TextLine ID="note2" TAGREFS="LT1" BASELINE="1160 559 1342 559" HPOS="1160" VPOS="533" WIDTH="182" HEIGHT="33">
            <Shape><Polygon POINTS="1160 533 1342 533 1342 566 1160 566"/></Shape>
            <String CONTENT="in the harbour" HPOS="1160" VPOS="533" WIDTH="182" HEIGHT="33"/>
          </TextLine>
          <TextLine ID="note3" TAGREFS="LT1" BASELINE="1160 596 1368 596" HPOS="1160" VPOS="570" WIDTH="208" HEIGHT="33">
            <Shape><Polygon POINTS="1160 570 1368 570 1368 603 1160 603"/></Shape>
            <String CONTENT="office, with one" HPOS="1160" VPOS="570" WIDTH="208" HEIGHT="33"/>
          </TextLine>
          <TextLine ID="note4" TAGREFS="LT1" BASELINE="1160 635 1342 635" HPOS="1160" VPOS="609" WIDTH="182" HEIGHT="33">
            <Shape><Polygon POINTS="1160 609 1342 609 1342 642 1160 642"/></Shape>
            <String CONTENT="page torn out." HPOS="1160" VPOS="609" WIDTH="182" HEIGHT="33"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="body" TAGREFS="BT1" HPOS="192" VPOS="254" WIDTH="916" HEIGHT="551">
          <Shape><Polygon POINTS="192 254 1108 254 1108 805 192 805"/></Shape>
          <TextLine ID="main5" TAGREFS="LT1" BASELINE="240 517 1097 517" HPOS="240" VPOS="480" WIDTH="857" HEIGHT="47">
            <Shape><Polygon POINTS="240 480 1097 480 1097 527 240 527"/></Shape>
            <String CONTENT="In the winter of the long frost the supply" HPOS="240" VPOS="480" WIDTH="857" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main6" TAGREFS="LT1" BASELINE="200 571 1096 571" HPOS="200" VPOS="534" WIDTH="896" HEIGHT="47">
            <Shape><Polygon POINTS="200 534 1096 534 1096 581 200 581"/></Shape>
            <String CONTENT="boat could not land for seven weeks. He trimmed" HPOS="200" VPOS="534" WIDTH="896" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main7" TAGREFS="LT1" BASELINE="200 625 1097 625" HPOS="200" VPOS="588" WIDTH="897" HEIGHT="47">
            <Shape><Polygon POINTS="200 588 1097 588 1097 635 200 635"/></Shape>
            <String CONTENT="the wick lower each night and burned his own" HPOS="200" VPOS="588" WIDTH="897" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main8" TAGREFS="LT1" BASELINE="200 679 1097 679" HPOS="200" VPOS="642" WIDTH="897" HEIGHT="47">
            <Shape><Polygon POINTS="200 642 1097 642 1097 689 200 689"/></Shape>
            <String CONTENT="lamp not at all, so that the light was still" HPOS="200" VPOS="642" WIDTH="897" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main9" TAGREFS="LT1" BASELINE="200 731 1100 731" HPOS="200" VPOS="694" WIDTH="900" HEIGHT="47">
            <Shape><Polygon POINTS="200 694 1100 694 1100 741 200 741"/></Shape>
            <String CONTENT="showing when the boat came round the point at" HPOS="200" VPOS="694" WIDTH="900" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main10" TAGREFS="LT1" BASELINE="200 787 293 787" HPOS="200" VPOS="750" WIDTH="93" HEIGHT="47">
            <Shape><Polygon POINTS="200 750 293 750 293 797 200 797"/></Shape>
            <String CONTENT="last." HPOS="200" VPOS="750" WIDTH="93" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main1" TAGREFS="LT1" BASELINE="240 299 1099 299" HPOS="240" VPOS="262" WIDTH="859" HEIGHT="47">
            <Shape><Polygon POINTS="240 262 1099 262 1099 309 240 309"/></Shape>
            <String CONTENT="The keeper of the north light wrote up his log" HPOS="240" VPOS="262" WIDTH="859" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main2" TAGREFS="LT1" BASELINE="200 355 1097 355" HPOS="200" VPOS="318" WIDTH="897" HEIGHT="47">
            <Shape><Polygon POINTS="200 318 1097 318 1097 365 200 365"/></Shape>
            <String CONTENT="each evening before he climbed the stair. He" HPOS="200" VPOS="318" WIDTH="897" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main3" TAGREFS="LT1" BASELINE="200 407 1099 407" HPOS="200" VPOS="370" WIDTH="899" HEIGHT="47">
            <Shape><Polygon POINTS="200 370 1099 370 1099 417 200 417"/></Shape>
            <String CONTENT="noted the wind, the state of the sea and the oil" HPOS="200" VPOS="370" WIDTH="899" HEIGHT="47"/>
          </TextLine>
          <TextLine ID="main4" TAGREFS="LT1" BASELINE="200 461 706 461" HPOS="200" VPOS="424" WIDTH="506" HEIGHT="47">
            <Shape><Polygon POINTS="200 424 706 424 706 471 200 471"/></Shape>
            <String CONTENT="that was left in the store." HPOS="200" VPOS="424" WIDTH="506" HEIGHT="47"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
