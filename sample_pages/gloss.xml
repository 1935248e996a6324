<?xml version="1.0" encoding="UTF-8"?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
  <Metadata>
    <Creator>kraken-readorder samples</Creator>
    <Created>2027-01-01T00:00:00</Created>
    <LastChange>2027-01-01T00:00:00</LastChange>
    <Comments>A commentary runs down one side of the text that it surrounds, and then down the other. The lines are stored by position; their ids give the true order.</Comments>
  </Metadata>
  <Page imageFilename="gloss.png" imageWidth="2120" imageHeight="1148">
    <TextRegion id="page">
      <Coords points="90,110 2030,110 2030,1048 90,1048"/>
      <TextLine id="gloss01">
        <Coords points="100,126 2020,126 2020,169 100,169"/>
        <Baseline points="100,160 2020,160"/>
        <TextEquiv><Unicode>The writer does not tell us in which year this happened, but we know from the accounts of the</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss02">
        <Coords points="100,180 2020,180 2020,223 100,223"/>
        <Baseline points="100,214 2020,214"/>
        <TextEquiv><Unicode>mill that no corn was ground between the first of March and the end of April, and it is hard</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss03">
        <Coords points="100,234 640,234 640,277 100,277"/>
        <Baseline points="100,268 640,268"/>
        <TextEquiv><Unicode>to think of any other</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss15">
        <Coords points="1480,234 2020,234 2020,277 1480,277"/>
        <Baseline points="1480,268 2020,268"/>
        <TextEquiv><Unicode>is still standing, and I</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text01">
        <Coords points="700,260 1420,260 1420,303 700,303"/>
        <Baseline points="700,294 1420,294"/>
        <TextEquiv><Unicode>In the year of the great flood the</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss04">
        <Coords points="100,288 640,288 640,331 100,331"/>
        <Baseline points="100,322 640,322"/>
        <TextEquiv><Unicode>reason why the miller</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss16">
        <Coords points="1480,288 2020,288 2020,331 1480,331"/>
        <Baseline points="1480,322 2020,322"/>
        <TextEquiv><Unicode>have seen with my own eyes</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text02">
        <Coords points="700,314 1420,314 1420,357 700,357"/>
        <Baseline points="700,348 1420,348"/>
        <TextEquiv><Unicode>monks of the lower house carried</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss05">
        <Coords points="100,342 640,342 640,385 100,385"/>
        <Baseline points="100,376 640,376"/>
        <TextEquiv><Unicode>should have been idle for</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss17">
        <Coords points="1480,342 2020,342 2020,385 1480,385"/>
        <Baseline points="1480,376 2020,376"/>
        <TextEquiv><Unicode>the marks on the wall</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text03">
        <Coords points="700,368 1420,368 1420,411 700,411"/>
        <Baseline points="700,402 1420,402"/>
        <TextEquiv><Unicode>their books up the hill, and for</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss06">
        <Coords points="100,396 640,396 640,439 100,439"/>
        <Baseline points="100,430 640,430"/>
        <TextEquiv><Unicode>so long a time. As for the</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss18">
        <Coords points="1480,396 2020,396 2020,439 1480,439"/>
        <Baseline points="1480,430 2020,430"/>
        <TextEquiv><Unicode>where the shelves were put</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text04">
        <Coords points="700,422 1420,422 1420,465 700,465"/>
        <Baseline points="700,456 1420,456"/>
        <TextEquiv><Unicode>forty days they slept beside them</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss07">
        <Coords points="100,450 640,450 640,493 100,493"/>
        <Baseline points="100,484 640,484"/>
        <TextEquiv><Unicode>forty days, the reader</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss19">
        <Coords points="1480,450 2020,450 2020,493 1480,493"/>
        <Baseline points="1480,484 2020,484"/>
        <TextEquiv><Unicode>up. It is more difficult</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text05">
        <Coords points="700,476 1420,476 1420,519 700,519"/>
        <Baseline points="700,510 1420,510"/>
        <TextEquiv><Unicode>in a barn. When at last the water</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss08">
        <Coords points="100,504 640,504 640,547 100,547"/>
        <Baseline points="100,538 640,538"/>
        <TextEquiv><Unicode>must not take the number</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss20">
        <Coords points="1480,504 2020,504 2020,547 1480,547"/>
        <Baseline points="1480,538 2020,538"/>
        <TextEquiv><Unicode>to believe what he says</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text06">
        <Coords points="700,530 1420,530 1420,573 700,573"/>
        <Baseline points="700,564 1420,564"/>
        <TextEquiv><Unicode>fell, they found that the river had</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss09">
        <Coords points="100,558 640,558 640,601 100,601"/>
        <Baseline points="100,592 640,592"/>
        <TextEquiv><Unicode>too seriously, since it is</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss21">
        <Coords points="1480,558 2020,558 2020,601 1480,601"/>
        <Baseline points="1480,592 2020,592"/>
        <TextEquiv><Unicode>about the river, although</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text07">
        <Coords points="700,584 1420,584 1420,627 700,627"/>
        <Baseline points="700,618 1420,618"/>
        <TextEquiv><Unicode>taken a new course, and that their</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss10">
        <Coords points="100,612 640,612 640,655 100,655"/>
        <Baseline points="100,646 640,646"/>
        <TextEquiv><Unicode>the same as that which is</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss22">
        <Coords points="1480,612 2020,612 2020,655 1480,655"/>
        <Baseline points="1480,646 2020,646"/>
        <TextEquiv><Unicode>there is a long hollow in</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text08">
        <Coords points="700,638 1420,638 1420,681 700,681"/>
        <Baseline points="700,672 1420,672"/>
        <TextEquiv><Unicode>church now stood on the other bank.</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss11">
        <Coords points="100,666 640,666 640,709 100,709"/>
        <Baseline points="100,700 640,700"/>
        <TextEquiv><Unicode>given in the story of</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss23">
        <Coords points="1480,666 2020,666 2020,709 1480,709"/>
        <Baseline points="1480,700 2020,700"/>
        <TextEquiv><Unicode>the meadow to the east of</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text09">
        <Coords points="700,692 1420,692 1420,735 700,735"/>
        <Baseline points="700,726 1420,726"/>
        <TextEquiv><Unicode>The abbot would not build a bridge,</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss12">
        <Coords points="100,720 640,720 640,763 100,763"/>
        <Baseline points="100,754 640,754"/>
        <TextEquiv><Unicode>Noah, and our author was</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss24">
        <Coords points="1480,720 2020,720 2020,763 1480,763"/>
        <Baseline points="1480,754 2020,754"/>
        <TextEquiv><Unicode>the church which fills</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text10">
        <Coords points="700,746 1420,746 1420,789 700,789"/>
        <Baseline points="700,780 1420,780"/>
        <TextEquiv><Unicode>for he said that they had been sent</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss13">
        <Coords points="100,774 640,774 640,817 100,817"/>
        <Baseline points="100,808 640,808"/>
        <TextEquiv><Unicode>never able to resist a</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss25">
        <Coords points="1480,774 2020,774 2020,817 1480,817"/>
        <Baseline points="1480,808 2020,808"/>
        <TextEquiv><Unicode>with water every winter,</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="text11">
        <Coords points="700,800 1420,800 1420,843 700,843"/>
        <Baseline points="700,834 1420,834"/>
        <TextEquiv><Unicode>there.</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss14">
        <Coords points="100,828 640,828 640,871 100,871"/>
        <Baseline points="100,862 640,862"/>
        <TextEquiv><Unicode>good comparison. The barn</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss26">
        <Coords points="1480,828 2020,828 2020,871 1480,871"/>
        <Baseline points="1480,862 2020,862"/>
        <TextEquiv><Unicode>and which the old people</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss27">
        <Coords points="100,882 2020,882 2020,925 100,925"/>
        <Baseline points="100,916 2020,916"/>
        <TextEquiv><Unicode>of the village still call by the name of the stream. A bridge was built in the end, but not</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss28">
        <Coords points="100,936 2020,936 2020,979 100,979"/>
        <Baseline points="100,970 2020,970"/>
        <TextEquiv><Unicode>until the abbot had been dead for more than twenty years, and by that time most of the</Unicode></TextEquiv>
      </TextLine>
      <TextLine id="gloss29">
        <Coords points="100,990 680,990 680,1033 100,1033"/>
        <Baseline points="100,1024 680,1024"/>
        <TextEquiv><Unicode>brothers had learned to swim.</Unicode></TextEquiv>
      </TextLine>
    </TextRegion>
  </Page>
</PcGts>
