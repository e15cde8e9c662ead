package dev.weft.adapters.data;

/** A column of a result. Names in one result may repeat. */
public record Field(String name, DataType type) {}
