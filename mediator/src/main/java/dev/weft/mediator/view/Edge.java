package dev.weft.mediator.view;

import dev.weft.mediator.sql.Input;

/** A view or declaration, by name, and one thing that it reads itself. */
record Edge(String reader, Input input) {}
