package dev.weft.mediator;

import java.util.List;
import java.util.Optional;

/**
 * The next questions of a match, and where it stands before them.
 *
 * @param standing whole sentences on what was found so far, and how good that probably is
 * @param advice whether to go on, in a sentence or two. If there is no question, it says why.
 * @param isWorthGoingOn whether more labels will probably make the result better
 * @param figures the standing in numbers, unless questions would wait too long for it
 */
public record PairBatch(
        List<PairQuestion> questions,
        List<String> standing,
        String advice,
        boolean isWorthGoingOn,
        Optional<MatchFigures> figures) {}
