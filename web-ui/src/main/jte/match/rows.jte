@import dev.weft.web.page.match.MatchScreen
@import dev.weft.web.page.Figures
<%-- Two rows side by side. Words that the other row lacks are marked. --%>
@param String leftId
@param String rightId
@param java.util.List<dev.weft.mediator.PairQuestion.Line> lines
!{boolean isCompared = lines.stream().anyMatch(line -> line.likeness().isPresent());}
<div class="scroll">
  <table class="pair">
    <thead><tr><th scope="col">Column</th><th scope="col" title="${leftId}">${MatchScreen.heading("Left", leftId)}</th><th scope="col" title="${rightId}">${MatchScreen.heading("Right", rightId)}</th>@if(isCompared)<th scope="col" class="likeness">Likeness</th>@endif</tr></thead>
    <tbody>
      @for(var line : lines)
        <tr><th scope="row">${line.name()}</th>
          @for(var pieces : java.util.List.of(line.left(), line.right()))
            <td>@if(pieces.isEmpty())<span class="null" role="img" aria-label="no value">–</span>@else @template.curation.pieces(pieces)@endif</td>
          @endfor
          @if(isCompared)<td>@if(line.likeness().isPresent())<meter value="${line.likeness().getAsDouble()}" aria-hidden="true"></meter> ${Figures.percent(line.likeness().getAsDouble())}@endif</td>@endif
        </tr>
      @endfor
    </tbody>
  </table>
</div>
