package dev.weft.cleaning.entity.judge;

import java.util.List;
import java.util.Optional;

/**
 * What Weft thinks of a result.
 *
 * @param quality unknown until some pairs are labelled
 * @param suspects doubted answers first, and then the model's own doubts, the greatest first
 * @param whyEmpty a sentence for the user, if the result has no pair
 */
public record MatchVerdict(
        Optional<EstimatedQuality> quality, Advice advice, List<Suspect> suspects, Optional<String> whyEmpty) {}
