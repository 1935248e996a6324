<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>bees_4.png</fileName>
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
        <TextBlock ID="eSc_textblock_eb3ff8ab" TAGREFS="BT3" HPOS="307" VPOS="73" WIDTH="21" HEIGHT="29">
          <Shape>
            <Polygon POINTS="307 73 328 73 328 102 307 102"/>
          </Shape>
          <TextLine ID="eSc_line_1024da8c" TAGREFS="LT1" BASELINE="310 95 325 95" HPOS="307" VPOS="73" WIDTH="21" HEIGHT="29">
            <Shape>
              <Polygon POINTS="307 73 328 73 328 102 307 102"/>
            </Shape>
            <String CONTENT="4" HPOS="307" VPOS="73" WIDTH="21" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_82b17de7" TAGREFS="BT1" HPOS="307" VPOS="144" WIDTH="664" HEIGHT="918">
          <Shape>
            <Polygon POINTS="307 144 971 144 971 1062 307 1062"/>
          </Shape>
          <TextLine ID="eSc_line_ef267a8a" TAGREFS="LT1" BASELINE="463 735 486 735" HPOS="460" VPOS="720" WIDTH="29" HEIGHT="20">
            <Shape>
              <Polygon POINTS="460 720 489 720 489 740 460 740"/>
            </Shape>
            <String CONTENT="lift" HPOS="460" VPOS="720" WIDTH="29" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_4fee1721" TAGREFS="LT1" BASELINE="310 406 940 406" HPOS="307" VPOS="380" WIDTH="636" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 380 943 380 943 414 307 414"/>
            </Shape>
            <String CONTENT="their mead against the cold season. The wax" HPOS="307" VPOS="380" WIDTH="636" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_cc182284" TAGREFS="LT1" BASELINE="310 334 937 334" HPOS="307" VPOS="308" WIDTH="633" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 308 940 308 940 342 307 342"/>
            </Shape>
            <String CONTENT="spring water, and from this the thrifty make" HPOS="307" VPOS="308" WIDTH="633" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_010ed5ac" TAGREFS="LT1" BASELINE="310 550 593 550" HPOS="307" VPOS="524" WIDTH="289" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 524 596 524 596 558 307 558"/>
            </Shape>
            <String CONTENT="chandler by weight." HPOS="307" VPOS="524" WIDTH="289" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_88b0df97" TAGREFS="LT1" BASELINE="310 190 876 190" HPOS="307" VPOS="164" WIDTH="572" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 164 879 164 879 198 307 198"/>
            </Shape>
            <String CONTENT="cloth into an earthen crock without any" HPOS="307" VPOS="164" WIDTH="572" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_993e405b" TAGREFS="LT1" BASELINE="310 838 927 838" HPOS="307" VPOS="812" WIDTH="623" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 812 930 812 930 846 307 846"/>
            </Shape>
            <String CONTENT="holds. Those that are light must be fed with" HPOS="307" VPOS="812" WIDTH="623" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_7bf500c1" TAGREFS="LT1" BASELINE="310 262 915 262" HPOS="307" VPOS="236" WIDTH="611" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 236 918 236 918 270 307 270"/>
            </Shape>
            <String CONTENT="pressing. What remains may be steeped in" HPOS="307" VPOS="236" WIDTH="611" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_6d5b1e6e" TAGREFS="LT1" BASELINE="310 694 885 694" HPOS="307" VPOS="668" WIDTH="581" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 668 888 668 888 702 307 702"/>
            </Shape>
            <String CONTENT="with a slip of slate, so that no mouse can" HPOS="307" VPOS="668" WIDTH="581" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_da45cda6" TAGREFS="LT1" BASELINE="310 1054 965 1054" HPOS="307" VPOS="1028" WIDTH="661" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 1028 968 1028 968 1062 307 1062"/>
            </Shape>
            <String CONTENT="They do not sleep, as many ween, but cling to-" HPOS="307" VPOS="1028" WIDTH="661" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_1a895f07" TAGREFS="LT1" BASELINE="772 231 830 231" HPOS="769" VPOS="216" WIDTH="64" HEIGHT="20">
            <Shape>
              <Polygon POINTS="769 216 833 216 833 236 769 236"/>
            </Shape>
            <String CONTENT="soaked" HPOS="769" VPOS="216" WIDTH="64" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_777d0548" TAGREFS="LT1" BASELINE="310 478 916 478" HPOS="307" VPOS="452" WIDTH="612" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 452 919 452 919 486 307 486"/>
            </Shape>
            <String CONTENT="is melted over a gentle fire, and sold to the" HPOS="307" VPOS="452" WIDTH="612" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_415fb0a1" TAGREFS="LT1" BASELINE="313 519 426 519" HPOS="310" VPOS="504" WIDTH="119" HEIGHT="20">
            <Shape>
              <Polygon POINTS="310 504 429 504 429 524 310 524"/>
            </Shape>
            <String CONTENT="candle maker" HPOS="310" VPOS="504" WIDTH="119" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_fe4e1e40" TAGREFS="LT1" BASELINE="620 159 644 159" HPOS="617" VPOS="144" WIDTH="30" HEIGHT="20">
            <Shape>
              <Polygon POINTS="617 144 647 144 647 164 617 164"/>
            </Shape>
            <String CONTENT="jar" HPOS="617" VPOS="144" WIDTH="30" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_3d0e2817" TAGREFS="LT1" BASELINE="310 766 968 766" HPOS="307" VPOS="740" WIDTH="664" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 740 971 740 971 774 307 774"/>
            </Shape>
            <String CONTENT="enter, and heft each hive to learn what store it" HPOS="307" VPOS="740" WIDTH="664" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_22c11367" TAGREFS="LT1" BASELINE="350 622 916 622" HPOS="347" VPOS="596" WIDTH="572" HEIGHT="34">
            <Shape>
              <Polygon POINTS="347 596 919 596 919 630 347 630"/>
            </Shape>
            <String CONTENT="When the frosts begin, narrow the door" HPOS="347" VPOS="596" WIDTH="572" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_3f521b32" TAGREFS="LT1" BASELINE="705 1023 772 1023" HPOS="702" VPOS="1008" WIDTH="73" HEIGHT="20">
            <Shape>
              <Polygon POINTS="702 1008 775 1008 775 1028 702 1028"/>
            </Shape>
            <String CONTENT="suppose" HPOS="702" VPOS="1008" WIDTH="73" HEIGHT="20"/>
          </TextLine>
          <TextLine ID="eSc_line_7fabaa09" TAGREFS="LT1" BASELINE="310 910 961 910" HPOS="307" VPOS="884" WIDTH="657" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 884 964 884 964 918 307 918"/>
            </Shape>
            <String CONTENT="honey in a trough of elder wood, pushed in at" HPOS="307" VPOS="884" WIDTH="657" HEIGHT="34"/>
          </TextLine>
          <TextLine ID="eSc_line_a2299118" TAGREFS="LT1" BASELINE="310 982 921 982" HPOS="307" VPOS="956" WIDTH="617" HEIGHT="34">
            <Shape>
              <Polygon POINTS="307 956 924 956 924 990 307 990"/>
            </Shape>
            <String CONTENT="nightfall. After that it is best to let them be." HPOS="307" VPOS="956" WIDTH="617" HEIGHT="34"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_063fedad" TAGREFS="BT2" HPOS="57" VPOS="385" WIDTH="215" HEIGHT="583">
          <Shape>
            <Polygon POINTS="57 385 272 385 272 968 57 968"/>
          </Shape>
          <TextLine ID="eSc_line_dd09ab6e" TAGREFS="LT1" BASELINE="60 458 203 458" HPOS="57" VPOS="441" WIDTH="149" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 441 206 441 206 464 57 464"/>
            </Shape>
            <String CONTENT="it is fit to drink." HPOS="57" VPOS="441" WIDTH="149" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_fcdaba57" TAGREFS="LT1" BASELINE="60 962 226 962" HPOS="57" VPOS="945" WIDTH="172" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 945 229 945 229 968 57 968"/>
            </Shape>
            <String CONTENT="easily pushed out." HPOS="57" VPOS="945" WIDTH="172" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_80f5c680" TAGREFS="LT1" BASELINE="60 430 269 430" HPOS="57" VPOS="413" WIDTH="215" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 413 272 413 272 436 57 436"/>
            </Shape>
            <String CONTENT="year in the cask before" HPOS="57" VPOS="413" WIDTH="215" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_3a7f8df8" TAGREFS="LT1" BASELINE="60 906 199 906" HPOS="57" VPOS="889" WIDTH="145" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 889 202 889 202 912 57 912"/>
            </Shape>
            <String CONTENT="Elder is chosen" HPOS="57" VPOS="889" WIDTH="145" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_7caa4112" TAGREFS="LT1" BASELINE="60 402 268 402" HPOS="57" VPOS="385" WIDTH="214" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 385 271 385 271 408 57 408"/>
            </Shape>
            <String CONTENT="Mead must lie a whole" HPOS="57" VPOS="385" WIDTH="214" HEIGHT="23"/>
          </TextLine>
          <TextLine ID="eSc_line_8019156b" TAGREFS="LT1" BASELINE="60 934 224 934" HPOS="57" VPOS="917" WIDTH="170" HEIGHT="23">
            <Shape>
              <Polygon POINTS="57 917 227 917 227 940 57 940"/>
            </Shape>
            <String CONTENT="because its pith is" HPOS="57" VPOS="917" WIDTH="170" HEIGHT="23"/>
          </TextLine>
        </TextBlock>
        <TextBlock ID="eSc_textblock_93ca7242" TAGREFS="BT4" HPOS="887" VPOS="1108" WIDTH="86" HEIGHT="29">
          <Shape>
            <Polygon POINTS="887 1108 973 1108 973 1137 887 1137"/>
          </Shape>
          <TextLine ID="eSc_line_dfdfd85a" TAGREFS="LT1" BASELINE="890 1130 970 1130" HPOS="887" VPOS="1108" WIDTH="86" HEIGHT="29">
            <Shape>
              <Polygon POINTS="887 1108 973 1108 973 1137 887 1137"/>
            </Shape>
            <String CONTENT="gether" HPOS="887" VPOS="1108" WIDTH="86" HEIGHT="29"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
