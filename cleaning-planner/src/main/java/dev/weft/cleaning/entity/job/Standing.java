package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.judge.MatchVerdict;
import java.util.List;

/**
 * Where a learned match stands.
 *
 * @param pairs how many the result has
 * @param candidates how many pairs were compared
 * @param compared the columns that correspond
 * @param rules the blocking rules that were learned, in words
 */
public record Standing(
        int pairs,
        int candidates,
        Cardinality cardinality,
        List<Attribute> compared,
        List<String> rules,
        MatchVerdict verdict) {}
