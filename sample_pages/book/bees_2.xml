<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>bees_2.png</fileName>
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
        <TextBlock ID="eSc_textblock_f426e210" TAGREFS="BT3" HPOS="307" VPOS="73" WIDTH="21" HEIGHT="29">
          <Shape>
            <Polygon POINTS="307 73 328 73 328 102 307 102"/>
          </Shape>
          <TextLine ID="eSc_line_6b1551cb" TAGREFS="LT1" BASELINE="310 95 325 95" HPOS="307" VPOS="73" WIDTH="21" HEIGHT="29">
            <Shape>
              <Polygon POINTS="307 73 328 73 328 102 307 102"/>
            </Shape>
            <String CONTENT="2" HPOS="307" VPOS="73" WIDTH="21" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_13afbfcd" TAGREFS="BT4" HPOS="876" VPOS="1108" WIDTH="97" HEIGHT="29">
          <Shape>
            <Polygon POINTS="876 1108 973 1108 973 1137 876 1137"/>
          </Shape>
          <TextLine ID="eSc_line_7713af09" TAGREFS="LT1" BASELINE="879 1130 970 1130" HPOS="876" VPOS="1108" WIDTH="97" HEIGHT="29">
            <Shape>
              <Polygon POINTS="876 1108 973 1108 973 1137 876 1137"/>
            </Shape>
            <String CONTENT="rubbed" HPOS="876" VPOS="1108" WIDTH="97" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_e8ac2a94" TAGREFS="BT2" HPOS="57" VPOS="601" WIDTH="220" HEIGHT="79">
          <Shape>
            <Polygon POINTS="57 601 277 601 277 680 57 680"/>
          </Shape>
          <TextLine ID="eSc_line_709eec50" TAGREFS="LT1" BASELINE="60 618 274 618" HPOS="57" VPOS="601" WIDTH="220" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 601 277 601 277 624 57 624"/>
            </Shape>
            <String CONTENT="Swarm. An early one is" HPOS="57" VPOS="601" WIDTH="220" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_4722ad06" TAGREFS="LT1" BASELINE="60 646 270 646" HPOS="57" VPOS="629" WIDTH="216" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 629 273 629 273 652 57 652"/>
            </Shape>
            <String CONTENT="worth a load of hay, as" HPOS="57" VPOS="629" WIDTH="216" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_5ce8a177" TAGREFS="LT1" BASELINE="60 674 237 674" HPOS="57" VPOS="657" WIDTH="183" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 657 240 657 240 680 57 680"/>
            </Shape>
            <String CONTENT="country people say." HPOS="57" VPOS="657" WIDTH="183" HEIGHT="23"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_25f05820" TAGREFS="BT1" HPOS="307" VPOS="164" WIDTH="663" HEIGHT="898">
          <Shape>
            <Polygon POINTS="307 164 970 164 970 1062 307 1062"/>
          </Shape>
          <TextLine ID="eSc_line_1616d8f1" TAGREFS="LT1" BASELINE="310 838 923 838" HPOS="307" VPOS="812" WIDTH="619" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 812 926 812 926 846 307 846"/>
            </Shape>
            <String CONTENT="to be bootless, except that it tells the neigh-" HPOS="307" VPOS="812" WIDTH="619" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_5b8cdc38" TAGREFS="LT1" BASELINE="310 550 899 550" HPOS="307" VPOS="524" WIDTH="595" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 524 902 524 902 558 307 558"/>
            </Shape>
            <String CONTENT="the keeper must not stray far from home," HPOS="307" VPOS="524" WIDTH="595" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_9c3349a5" TAGREFS="LT1" BASELINE="310 262 474 262" HPOS="307" VPOS="236" WIDTH="170" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 236 477 236 477 270 307 270"/>
            </Shape>
            <String CONTENT="to children." HPOS="307" VPOS="236" WIDTH="170" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_16ad32f3" TAGREFS="LT1" BASELINE="310 478 967 478" HPOS="307" VPOS="452" WIDTH="663" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 452 970 452 970 486 307 486"/>
            </Shape>
            <String CONTENT="threshold for two or three days together. Then" HPOS="307" VPOS="452" WIDTH="663" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_cf179a58" TAGREFS="LT1" BASELINE="350 334 945 334" HPOS="347" VPOS="308" WIDTH="601" HEIGHT="34">
            <Shape>
              <Polygon POINTS="347 308 948 308 948 342 347 342"/>
            </Shape>
            <String CONTENT="In the month of May the young bees grow" HPOS="347" VPOS="308" WIDTH="601" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_b7378ab7" TAGREFS="LT1" BASELINE="310 766 962 766" HPOS="307" VPOS="740" WIDTH="658" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 740 965 740 965 774 307 774"/>
            </Shape>
            <String CONTENT="upon pans to make them settle, but I hold this" HPOS="307" VPOS="740" WIDTH="658" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_2c2d9c44" TAGREFS="LT1" BASELINE="310 1054 944 1054" HPOS="307" VPOS="1028" WIDTH="640" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 1028 947 1028 947 1062 307 1062"/>
            </Shape>
            <String CONTENT="below, and shake them smartly into a basket" HPOS="307" VPOS="1028" WIDTH="640" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_dd6fe1e7" TAGREFS="LT1" BASELINE="310 406 897 406" HPOS="307" VPOS="380" WIDTH="593" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 380 900 380 900 414 307 414"/>
            </Shape>
            <String CONTENT="restless, and hang in a beard beneath the" HPOS="307" VPOS="380" WIDTH="593" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_df95a1c4" TAGREFS="LT1" BASELINE="310 910 938 910" HPOS="307" VPOS="884" WIDTH="634" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 884 941 884 941 918 307 918"/>
            </Shape>
            <String CONTENT="bours whose bees they are. When they have" HPOS="307" VPOS="884" WIDTH="634" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_73891afa" TAGREFS="LT1" BASELINE="310 694 931 694" HPOS="307" VPOS="668" WIDTH="627" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 668 934 668 934 702 307 702"/>
            </Shape>
            <String CONTENT="ten and two, when the air is still. Some beat" HPOS="307" VPOS="668" WIDTH="627" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_cfa60101" TAGREFS="LT1" BASELINE="310 190 964 190" HPOS="307" VPOS="164" WIDTH="660" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 164 967 164 967 198 307 198"/>
            </Shape>
            <String CONTENT="is gathered from it is bitter and unwholesome" HPOS="307" VPOS="164" WIDTH="660" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_ab9a01ca" TAGREFS="LT1" BASELINE="310 982 876 982" HPOS="307" VPOS="956" WIDTH="572" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 956 879 956 879 990 307 990"/>
            </Shape>
            <String CONTENT="knit upon a bough, spread a clean sheet" HPOS="307" VPOS="956" WIDTH="572" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_b2d85e42" TAGREFS="LT1" BASELINE="313 447 387 447" HPOS="310" VPOS="432" WIDTH="80" HEIGHT="20">
            <Shape>
              <Polygon POINTS="310 432 390 432 390 452 310 452"/>
            </Shape>
            <String CONTENT="doorway" HPOS="310" VPOS="432" WIDTH="80" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_d9eb96e9" TAGREFS="LT1" BASELINE="313 951 389 951" HPOS="310" VPOS="936" WIDTH="82" HEIGHT="20">
            <Shape>
              <Polygon POINTS="310 936 392 936 392 956 310 956"/>
            </Shape>
            <String CONTENT="clustered" HPOS="310" VPOS="936" WIDTH="82" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_865ad20b" TAGREFS="LT1" BASELINE="310 622 949 622" HPOS="307" VPOS="596" WIDTH="645" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 596 952 596 952 630 307 630"/>
            </Shape>
            <String CONTENT="because the swarm commonly rises between" HPOS="307" VPOS="596" WIDTH="645" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_535ca4af" TAGREFS="LT1" BASELINE="391 807 450 807" HPOS="388" VPOS="792" WIDTH="65" HEIGHT="20">
            <Shape>
              <Polygon POINTS="388 792 453 792 453 812 388 812"/>
            </Shape>
            <String CONTENT="useless" HPOS="388" VPOS="792" WIDTH="65" HEIGHT="20"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
