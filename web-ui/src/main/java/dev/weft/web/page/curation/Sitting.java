package dev.weft.web.page.curation;

/** One person's run of questions, as the server keeps it between requests. Their answers are saved elsewhere. */
public interface Sitting {
    /** Ends any work that it has begun. */
    default void end() {}
}
