<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>bees_3.png</fileName>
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
        <TextBlock ID="eSc_textblock_1422e245" TAGREFS="BT2" HPOS="827" VPOS="169" WIDTH="205" HEIGHT="799">
          <Shape>
            <Polygon POINTS="827 169 1032 169 1032 968 827 968"/>
          </Shape>
          <TextLine ID="eSc_line_c3a0aab1" TAGREFS="LT1" BASELINE="830 214 988 214" HPOS="827" VPOS="197" WIDTH="164" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 197 991 197 991 220 827 220"/>
            </Shape>
            <String CONTENT="smells of lemons." HPOS="827" VPOS="197" WIDTH="164" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_04ec6f12" TAGREFS="LT1" BASELINE="830 402 1026 402" HPOS="827" VPOS="385" WIDTH="202" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 385 1029 385 1029 408 827 408"/>
            </Shape>
            <String CONTENT="Cast: it follows about" HPOS="827" VPOS="385" WIDTH="202" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_b8f094f0" TAGREFS="LT1" BASELINE="830 430 1002 430" HPOS="827" VPOS="413" WIDTH="178" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 413 1005 413 1005 436 827 436"/>
            </Shape>
            <String CONTENT="nine days after the" HPOS="827" VPOS="413" WIDTH="178" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_737c4203" TAGREFS="LT1" BASELINE="830 186 1025 186" HPOS="827" VPOS="169" WIDTH="201" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 169 1028 169 1028 192 827 192"/>
            </Shape>
            <String CONTENT="Balm is the herb that" HPOS="827" VPOS="169" WIDTH="201" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_cacf306f" TAGREFS="LT1" BASELINE="830 906 1020 906" HPOS="827" VPOS="889" WIDTH="196" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 889 1023 889 1023 912 827 912"/>
            </Shape>
            <String CONTENT="Touchwood is rotten" HPOS="827" VPOS="889" WIDTH="196" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_6860252b" TAGREFS="LT1" BASELINE="830 458 873 458" HPOS="827" VPOS="441" WIDTH="49" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 441 876 441 876 464 827 464"/>
            </Shape>
            <String CONTENT="first." HPOS="827" VPOS="441" WIDTH="49" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_f3aa3353" TAGREFS="LT1" BASELINE="830 242 1029 242" HPOS="827" VPOS="225" WIDTH="205" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 225 1032 225 1032 248 827 248"/>
            </Shape>
            <String CONTENT="Fennel serves as well." HPOS="827" VPOS="225" WIDTH="205" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_01927658" TAGREFS="LT1" BASELINE="830 962 997 962" HPOS="827" VPOS="945" WIDTH="173" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 945 1000 945 1000 968 827 968"/>
            </Shape>
            <String CONTENT="oven after baking." HPOS="827" VPOS="945" WIDTH="173" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_7a080b51" TAGREFS="LT1" BASELINE="830 934 1007 934" HPOS="827" VPOS="917" WIDTH="183" HEIGHT="23">
            <Shape>
              <Polygon POINTS="827 917 1010 917 1010 940 827 940"/>
            </Shape>
            <String CONTENT="willow, dried in the" HPOS="827" VPOS="917" WIDTH="183" HEIGHT="23"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_e5c5ba17" TAGREFS="BT3" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29">
          <Shape>
            <Polygon POINTS="772 73 793 73 793 102 772 102"/>
          </Shape>
          <TextLine ID="eSc_line_ff6ab7b6" TAGREFS="LT1" BASELINE="775 95 790 95" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29">
            <Shape>
              <Polygon POINTS="772 73 793 73 793 102 772 102"/>
            </Shape>
            <String CONTENT="3" HPOS="772" VPOS="73" WIDTH="21" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_41234019" TAGREFS="BT1" HPOS="127" VPOS="164" WIDTH="664" HEIGHT="898">
          <Shape>
            <Polygon POINTS="127 164 791 164 791 1062 127 1062"/>
          </Shape>
          <TextLine ID="eSc_line_dc05abac" TAGREFS="LT1" BASELINE="130 406 670 406" HPOS="127" VPOS="380" WIDTH="546" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 380 673 380 673 414 127 414"/>
            </Shape>
            <String CONTENT="company, which is called a cast by the" HPOS="127" VPOS="380" WIDTH="546" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_e366b547" TAGREFS="LT1" BASELINE="130 766 768 766" HPOS="127" VPOS="740" WIDTH="644" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 740 771 740 771 774 127 774"/>
            </Shape>
            <String CONTENT="and well washed, for bees abhor the smell of" HPOS="127" VPOS="740" WIDTH="644" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_d702a633" TAGREFS="LT1" BASELINE="222 951 270 951" HPOS="219" VPOS="936" WIDTH="54" HEIGHT="20">
            <Shape>
              <Polygon POINTS="219 936 273 936 273 956 219 956"/>
            </Shape>
            <String CONTENT="spoils" HPOS="219" VPOS="936" WIDTH="54" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_647a3ee5" TAGREFS="LT1" BASELINE="130 910 721 910" HPOS="127" VPOS="884" WIDTH="597" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 884 724 884 724 918 127 918"/>
            </Shape>
            <String CONTENT="touchwood will make them meek, but too" HPOS="127" VPOS="884" WIDTH="597" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_ff9499f9" TAGREFS="LT1" BASELINE="130 550 283 550" HPOS="127" VPOS="524" WIDTH="159" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 524 286 524 286 558 127 558"/>
            </Shape>
            <String CONTENT="to another." HPOS="127" VPOS="524" WIDTH="159" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_1e83d60e" TAGREFS="LT1" BASELINE="511 735 561 735" HPOS="508" VPOS="720" WIDTH="56" HEIGHT="20">
            <Shape>
              <Polygon POINTS="508 720 564 720 564 740 508 740"/>
            </Shape>
            <String CONTENT="detest" HPOS="508" VPOS="720" WIDTH="56" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_550ce1d7" TAGREFS="LT1" BASELINE="130 334 701 334" HPOS="127" VPOS="308" WIDTH="577" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 308 704 308 704 342 127 342"/>
            </Shape>
            <String CONTENT="softly to their place. A second and lesser" HPOS="127" VPOS="308" WIDTH="577" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_93b2c131" TAGREFS="LT1" BASELINE="130 982 788 982" HPOS="127" VPOS="956" WIDTH="664" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 956 791 956 791 990 127 990"/>
            </Shape>
            <String CONTENT="much taints the comb. Cut away no more than" HPOS="127" VPOS="956" WIDTH="664" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_2fb6720d" TAGREFS="LT1" BASELINE="130 694 755 694" HPOS="127" VPOS="668" WIDTH="631" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 668 758 668 758 702 127 702"/>
            </Shape>
            <String CONTENT="have done flowering. Go to the work fasting" HPOS="127" VPOS="668" WIDTH="631" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_6561f743" TAGREFS="LT1" BASELINE="130 478 771 478" HPOS="127" VPOS="452" WIDTH="647" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 452 774 452 774 486 127 486"/>
            </Shape>
            <String CONTENT="shepherds, seldom thrives unless it be joined" HPOS="127" VPOS="452" WIDTH="647" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_8d954977" TAGREFS="LT1" BASELINE="130 190 773 190" HPOS="127" VPOS="164" WIDTH="649" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 164 776 164 776 198 127 198"/>
            </Shape>
            <String CONTENT="rubbed with balm and sweet ale. Leave them" HPOS="127" VPOS="164" WIDTH="649" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_18732647" TAGREFS="LT1" BASELINE="130 1054 733 1054" HPOS="127" VPOS="1028" WIDTH="609" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 1028 736 1028 736 1062 127 1062"/>
            </Shape>
            <String CONTENT="a third part, and let it drip through a linen" HPOS="127" VPOS="1028" WIDTH="609" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_ebd9f5c9" TAGREFS="LT1" BASELINE="130 838 672 838" HPOS="127" VPOS="812" WIDTH="548" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 812 675 812 675 846 127 846"/>
            </Shape>
            <String CONTENT="onions and of horses. A little smoke of" HPOS="127" VPOS="812" WIDTH="548" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_bbc74200" TAGREFS="LT1" BASELINE="130 262 747 262" HPOS="127" VPOS="236" WIDTH="623" HEIGHT="34">
            <Shape>
              <Polygon POINTS="127 236 750 236 750 270 127 270"/>
            </Shape>
            <String CONTENT="in the shade until eventide, and carry them" HPOS="127" VPOS="236" WIDTH="623" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_d5626ba2" TAGREFS="LT1" BASELINE="391 231 431 231" HPOS="388" VPOS="216" WIDTH="46" HEIGHT="20">
            <Shape>
              <Polygon POINTS="388 216 434 216 434 236 388 236"/>
            </Shape>
            <String CONTENT="dusk" HPOS="388" VPOS="216" WIDTH="46" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_90a1baa9" TAGREFS="LT1" BASELINE="170 622 729 622" HPOS="167" VPOS="596" WIDTH="565" HEIGHT="34">
            <Shape>
              <Polygon POINTS="167 596 732 596 732 630 167 630"/>
            </Shape>
            <String CONTENT="The honey is taken when the lime trees" HPOS="167" VPOS="596" WIDTH="565" HEIGHT="34"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_77fea102" TAGREFS="BT4" HPOS="725" VPOS="1108" WIDTH="68" HEIGHT="29">
          <Shape>
            <Polygon POINTS="725 1108 793 1108 793 1137 725 1137"/>
          </Shape>
          <TextLine ID="eSc_line_3172b671" TAGREFS="LT1" BASELINE="728 1130 790 1130" HPOS="725" VPOS="1108" WIDTH="68" HEIGHT="29">
            <Shape>
              <Polygon POINTS="725 1108 793 1108 793 1137 725 1137"/>
            </Shape>
            <String CONTENT="cloth" HPOS="725" VPOS="1108" WIDTH="68" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
