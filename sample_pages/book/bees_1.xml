<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>bees_1.png</fileName>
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
        <TextBlock ID="eSc_textblock_e9569d67" TAGREFS="BT2" HPOS="827" VPOS="601" WIDTH="200" HEIGHT="367">
          <Shape>
            <Polygon POINTS="827 601 1027 601 1027 968 827 968"/>
          </Shape>
          <TextLine ID="eSc_line_1762fa47" TAGREFS="LT1" BASELINE="830 962 1008 962" HPOS="827" VPOS="945" WIDTH="184" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 945 1011 945 1011 968 827 968"/>
            </Shape>
            <String CONTENT="throws off the rain." HPOS="827" VPOS="945" WIDTH="184" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_a2e046b0" TAGREFS="LT1" BASELINE="830 618 999 618" HPOS="827" VPOS="601" WIDTH="175" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 601 1002 601 1002 624 827 624"/>
            </Shape>
            <String CONTENT="Skep is a basket of" HPOS="827" VPOS="601" WIDTH="175" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_2e815a6c" TAGREFS="LT1" BASELINE="830 934 998 934" HPOS="827" VPOS="917" WIDTH="174" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 917 1001 917 1001 940 827 940"/>
            </Shape>
            <String CONTENT="hood of reeds that" HPOS="827" VPOS="917" WIDTH="174" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_b7f9fb5f" TAGREFS="LT1" BASELINE="830 646 1024 646" HPOS="827" VPOS="629" WIDTH="200" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 629 1027 629 1027 652 827 652"/>
            </Shape>
            <String CONTENT="twisted straw, bound" HPOS="827" VPOS="629" WIDTH="200" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_54b8740f" TAGREFS="LT1" BASELINE="830 674 1004 674" HPOS="827" VPOS="657" WIDTH="180" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 657 1007 657 1007 680 827 680"/>
            </Shape>
            <String CONTENT="with split bramble." HPOS="827" VPOS="657" WIDTH="180" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_b1c2f1f5" TAGREFS="LT1" BASELINE="830 906 1010 906" HPOS="827" VPOS="889" WIDTH="186" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 889 1013 889 1013 912 827 912"/>
            </Shape>
            <String CONTENT="Hackle: the pointed" HPOS="827" VPOS="889" WIDTH="186" HEIGHT="23"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_9818d19c" TAGREFS="BT4" HPOS="767" VPOS="1108" WIDTH="26" HEIGHT="29">
          <Shape>
            <Polygon POINTS="767 1108 793 1108 793 1137 767 1137"/>
          </Shape>
          <TextLine ID="eSc_line_ca63fc0d" TAGREFS="LT1" BASELINE="770 1130 790 1130" HPOS="767" VPOS="1108" WIDTH="26" HEIGHT="29">
            <Shape>
              <Polygon POINTS="767 1108 793 1108 793 1137 767 1137"/>
            </Shape>
            <String CONTENT="is" HPOS="767" VPOS="1108" WIDTH="26" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_e3f27854" TAGREFS="BT3" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29">
          <Shape>
            <Polygon POINTS="772 73 793 73 793 102 772 102"/>
          </Shape>
          <TextLine ID="eSc_line_24ff779a" TAGREFS="LT1" BASELINE="775 95 790 95" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29">
            <Shape>
              <Polygon POINTS="772 73 793 73 793 102 772 102"/>
            </Shape>
            <String CONTENT="1" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_1eb20844" TAGREFS="BT1" HPOS="127" VPOS="156" WIDTH="666" HEIGHT="906">
          <Shape>
            <Polygon POINTS="127 156 793 156 793 1062 127 1062"/>
          </Shape>
          <TextLine ID="eSc_line_4d4ebf55" TAGREFS="LT1" BASELINE="294 951 381 951" HPOS="291" VPOS="936" WIDTH="93" HEIGHT="20">
            <Shape>
              <Polygon POINTS="291 936 384 936 384 956 291 956"/>
            </Shape>
            <String CONTENT="starflower" HPOS="291" VPOS="936" WIDTH="93" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_06b621ba" TAGREFS="LT1" BASELINE="130 694 742 694" HPOS="127" VPOS="668" WIDTH="618" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 668 745 668 745 702 127 702"/>
            </Shape>
            <String CONTENT="full cubit above the ground, so that neither" HPOS="127" VPOS="668" WIDTH="618" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_e6611c70" TAGREFS="LT1" BASELINE="130 982 780 982" HPOS="127" VPOS="956" WIDTH="656" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 956 783 956 783 990 127 990"/>
            </Shape>
            <String CONTENT="thyme and borage close by, and suffer no yew" HPOS="127" VPOS="956" WIDTH="656" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_43fb7b37" TAGREFS="LT1" BASELINE="130 1054 768 1054" HPOS="127" VPOS="1028" WIDTH="644" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 1028 771 1028 771 1062 127 1062"/>
            </Shape>
            <String CONTENT="to grow within a bowshot, for the honey that" HPOS="127" VPOS="1028" WIDTH="644" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_b7c62469" TAGREFS="LT1" BASELINE="130 622 776 622" HPOS="127" VPOS="596" WIDTH="652" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 596 779 596 779 630 127 630"/>
            </Shape>
            <String CONTENT="drink. The skep should stand upon a bench, a" HPOS="127" VPOS="596" WIDTH="652" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_cf8cd14b" TAGREFS="LT1" BASELINE="588 951 634 951" HPOS="585" VPOS="936" WIDTH="52" HEIGHT="20">
            <Shape>
              <Polygon POINTS="585 936 637 936 637 956 585 956"/>
            </Shape>
            <String CONTENT="allow" HPOS="585" VPOS="936" WIDTH="52" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_d8bf2ecb" TAGREFS="LT1" BASELINE="130 406 788 406" HPOS="127" VPOS="380" WIDTH="664" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 380 791 380 791 414 127 414"/>
            </Shape>
            <String CONTENT="and is sheltered from the north. Let there be a" HPOS="127" VPOS="380" WIDTH="664" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_17d65f23" TAGREFS="LT1" BASELINE="130 550 730 550" HPOS="127" VPOS="524" WIDTH="606" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 524 733 524 733 558 127 558"/>
            </Shape>
            <String CONTENT="water, on which the weary may alight and" HPOS="127" VPOS="524" WIDTH="606" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_630b88d3" TAGREFS="LT1" BASELINE="130 766 755 766" HPOS="127" VPOS="740" WIDTH="631" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 740 758 740 758 774 127 774"/>
            </Shape>
            <String CONTENT="toad nor damp can creep in at the door. Our" HPOS="127" VPOS="740" WIDTH="631" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_0b6347d4" TAGREFS="LT1" BASELINE="130 838 790 838" HPOS="127" VPOS="812" WIDTH="666" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 812 793 812 793 846 127 846"/>
            </Shape>
            <String CONTENT="forefathers daubed it with clay and ashes, and" HPOS="127" VPOS="812" WIDTH="666" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_bcb7e388" TAGREFS="LT1" BASELINE="130 478 715 478" HPOS="127" VPOS="452" WIDTH="591" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 452 718 452 718 486 127 486"/>
            </Shape>
            <String CONTENT="runnel near it, with flat stones laid in the" HPOS="127" VPOS="452" WIDTH="591" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_d8873eae" TAGREFS="LT1" BASELINE="130 334 758 334" HPOS="127" VPOS="308" WIDTH="634" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 308 761 308 761 342 127 342"/>
            </Shape>
            <String CONTENT="choose a garth that lies open to the morning" HPOS="127" VPOS="308" WIDTH="634" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_4c2a0c84" TAGREFS="LT1" BASELINE="170 262 691 262" HPOS="167" VPOS="236" WIDTH="527" HEIGHT="34">
            <Shape>
              <Polygon POINTS="167 236 694 236 694 270 167 270"/>
            </Shape>
            <String CONTENT="Whoever would keep bees must first" HPOS="167" VPOS="236" WIDTH="527" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_7031b918" TAGREFS="LT1" BASELINE="130 910 710 910" HPOS="127" VPOS="884" WIDTH="586" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 884 713 884 713 918 127 918"/>
            </Shape>
            <String CONTENT="set a hackle over it in foul weather. Plant" HPOS="127" VPOS="884" WIDTH="586" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_60d981cb" TAGREFS="LT1" BASELINE="301 807 372 807" HPOS="298" VPOS="792" WIDTH="77" HEIGHT="20">
            <Shape>
              <Polygon POINTS="298 792 375 792 375 812 298 812"/>
            </Shape>
            <String CONTENT="smeared" HPOS="298" VPOS="792" WIDTH="77" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_e98a5600" TAGREFS="LT1" BASELINE="133 447 242 447" HPOS="130" VPOS="432" WIDTH="115" HEIGHT="20">
            <Shape>
              <Polygon POINTS="130 432 245 432 245 452 130 452"/>
            </Shape>
            <String CONTENT="small stream" HPOS="130" VPOS="432" WIDTH="115" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_3fd4cd4a" TAGREFS="LT1" BASELINE="247 190 673 190" HPOS="244" VPOS="156" WIDTH="432" HEIGHT="45">
            <Shape>
              <Polygon POINTS="244 156 676 156 676 201 244 201"/>
            </Shape>
            <String CONTENT="Of the Keeping of Bees" HPOS="244" VPOS="156" WIDTH="432" HEIGHT="45"/>
          </TextLine>
          <TextLine ID="eSc_line_d2697d0b" TAGREFS="LT1" BASELINE="190 663 273 663" HPOS="187" VPOS="648" WIDTH="89" HEIGHT="20">
            <Shape>
              <Polygon POINTS="187 648 276 648 276 668 187 668"/>
            </Shape>
            <String CONTENT="a forearm" HPOS="187" VPOS="648" WIDTH="89" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_10be4a65" TAGREFS="LT1" BASELINE="263 303 378 303" HPOS="260" VPOS="288" WIDTH="121" HEIGHT="20">
            <Shape>
              <Polygon POINTS="260 288 381 288 381 308 260 308"/>
            </Shape>
            <String CONTENT="enclosed yard" HPOS="260" VPOS="288" WIDTH="121" HEIGHT="20"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
