package dev.weft.index;

import java.util.Map;

/**
 * A keyword as the index knows it.
 *
 * @param forms the terms that match it
 * @param isCompleted whether it is a code that is taken for the beginning of values
 */
record SoughtKeyword(Keyword keyword, Map<String, Closeness> forms, boolean isCompleted, double weight) {}
