package dev.weft.linkage.link.model;

/** A classifier of inclusions. */
public interface LinkModel {
    /** The chance that an inclusion with these features is a foreign key. */
    double score(Features features);
}
