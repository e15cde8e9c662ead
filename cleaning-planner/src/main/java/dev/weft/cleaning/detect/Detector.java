package dev.weft.cleaning.detect;

import java.util.Map;

/** Looks for one kind of error among the values of a column. */
interface Detector {
    /** What it finds, by value. */
    Map<String, Finding> detect(Subject column);
}
