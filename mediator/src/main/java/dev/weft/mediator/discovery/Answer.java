package dev.weft.mediator.discovery;

import dev.weft.adapters.data.Rows;
import java.util.List;

/** Rows, and what the user should know about them, in whole sentences. */
public record Answer(Rows rows, List<String> notes) {}
