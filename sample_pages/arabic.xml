<?xml version="1.0" encoding="UTF-8"?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
  <Metadata>
    <Creator>kraken-readorder samples</Creator>
    <Created>2027-01-01T00:00:00</Created>
    <LastChange>2027-01-01T00:00:00</LastChange>
  </Metadata>
  <Page imageFilename="arabic.png" imageWidth="1710" imageHeight="1050" readingDirection="right-to-left" primaryScript="Arab - Arabic">
    <TextRegion id="column_left" type="paragraph">
      <Coords points="142,248 818,248 818,704 142,704"/>
      <TextLine id="left1">
        <Coords points="150,256 808,256 808,312 150,312"/>
        <Baseline points="150,300 808,300"/>
        <TextEquiv><Unicode>الجبل من جهة الشرق فشكره التاجر</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="left2">
        <Coords points="150,319 809,319 809,375 150,375"/>
        <Baseline points="150,363 809,363"/>
        <TextEquiv><Unicode>وأعطاه شيئا من التمر ثم بات ليلته</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="left3">
        <Coords points="150,384 807,384 807,440 150,440"/>
        <Baseline points="150,428 807,428"/>
        <TextEquiv><Unicode>عند البئر ولما أصبح سار كما قال له</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="left4">
        <Coords points="150,449 806,449 806,505 150,505"/>
        <Baseline points="150,493 806,493"/>
        <TextEquiv><Unicode>الشيخ فبلغ السوق في اليوم الخامس</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="left5">
        <Coords points="150,513 806,513 806,569 150,569"/>
        <Baseline points="150,557 806,557"/>
        <TextEquiv><Unicode>وباع ما معه بثمن حسن واشترى كتبا</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="left6">
        <Coords points="150,575 809,575 809,631 150,631"/>
        <Baseline points="150,619 809,619"/>
        <TextEquiv><Unicode>وورقا وحبرا ثم رجع إلى أهله سالما</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="left7">
        <Coords points="407,640 810,640 810,696 407,696"/>
        <Baseline points="407,684 810,684"/>
        <TextEquiv><Unicode>وحدثهم بما رأى في سفره</Unicode></TextEquiv>
      </TextLine>
      <TextEquiv><Unicode>الجبل من جهة الشرق فشكره التاجر
وأعطاه شيئا من التمر ثم بات ليلته
عند البئر ولما أصبح سار كما قال له
الشيخ فبلغ السوق في اليوم الخامس
وباع ما معه بثمن حسن واشترى كتبا
وورقا وحبرا ثم رجع إلى أهله سالما
وحدثهم بما رأى في سفره</Unicode></TextEquiv>
    </TextRegion>
    <TextRegion id="column_right" type="paragraph">
      <Coords points="892,247 1568,247 1568,769 892,769"/>
      <TextLine id="right1">
        <Coords points="900,255 1558,255 1558,311 900,311"/>
        <Baseline points="900,299 1558,299"/>
        <TextEquiv><Unicode>خرج التاجر من المدينة قبل طلوع الشمس</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right2">
        <Coords points="900,319 1559,319 1559,375 900,375"/>
        <Baseline points="900,363 1559,363"/>
        <TextEquiv><Unicode>ومعه ثلاثة جمال تحمل الملح والتمر</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right3">
        <Coords points="900,383 1558,383 1558,439 900,439"/>
        <Baseline points="900,427 1558,427"/>
        <TextEquiv><Unicode>وسار في الوادي يومين حتى وصل إلى بئر</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right4">
        <Coords points="900,448 1557,448 1557,504 900,504"/>
        <Baseline points="900,492 1557,492"/>
        <TextEquiv><Unicode>قديمة عند سفح الجبل فوجد هناك شيخا</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right5">
        <Coords points="900,513 1560,513 1560,569 900,569"/>
        <Baseline points="900,557 1560,557"/>
        <TextEquiv><Unicode>يسقي غنمه فسلم عليه وسأله عن الطريق</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right6">
        <Coords points="900,575 1559,575 1559,631 900,631"/>
        <Baseline points="900,619 1559,619"/>
        <TextEquiv><Unicode>إلى السوق فقال له الشيخ إن الطريق</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right7">
        <Coords points="900,641 1556,641 1556,697 900,697"/>
        <Baseline points="900,685 1556,685"/>
        <TextEquiv><Unicode>القريب قد قطعه السيل وإن عليه أن</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="right8">
        <Coords points="900,705 1559,705 1559,761 900,761"/>
        <Baseline points="900,749 1559,749"/>
        <TextEquiv><Unicode>يدور حول</Unicode></TextEquiv>
      </TextLine>
      <TextEquiv><Unicode>خرج التاجر من المدينة قبل طلوع الشمس
ومعه ثلاثة جمال تحمل الملح والتمر
وسار في الوادي يومين حتى وصل إلى بئر
قديمة عند سفح الجبل فوجد هناك شيخا
يسقي غنمه فسلم عليه وسأله عن الطريق
إلى السوق فقال له الشيخ إن الطريق
القريب قد قطعه السيل وإن عليه أن
يدور حول</Unicode></TextEquiv>
    </TextRegion>
    <TextRegion id="heading" type="heading">
      <Coords points="632,128 1078,128 1078,200 632,200"/>
      <TextLine id="title">
        <Coords points="640,136 1070,136 1070,192 640,192"/>
        <Baseline points="640,180 1070,180"/>
        <TextEquiv><Unicode>حكاية التاجر والبئر</Unicode></TextEquiv>
      </TextLine>
      <TextEquiv><Unicode>حكاية التاجر والبئر</Unicode></TextEquiv>
    </TextRegion>
  </Page>
</PcGts>
