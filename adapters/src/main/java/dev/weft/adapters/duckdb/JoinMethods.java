package dev.weft.adapters.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads from DuckDB's physical plan how it joins. */
final class JoinMethods {
    /** The operators beneath the empty branch by which {@link DuckDbDialect} tells a stream's size. */
    private static final Set<String> SIZE_HINT = Set.of("RANGE", "DUMMY_SCAN");

    private JoinMethods() {}

    /** The names of the join operators in a plan that is written as JSON, from the top. */
    static List<String> of(String plan) {
        try {
            return joins(new ObjectMapper().readTree(plan)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<String> joins(JsonNode operators) {
        return operators
                .valueStream()
                .filter(JoinMethods::readsRows)
                .flatMap(operator -> Stream.concat(
                        Stream.of(name(operator))
                                .filter(name -> name.endsWith("_JOIN") || name.equals("CROSS_PRODUCT")),
                        joins(operator.path("children"))));
    }

    private static boolean readsRows(JsonNode operator) {
        JsonNode children = operator.path("children");
        return children.isEmpty()
                ? !SIZE_HINT.contains(name(operator))
                : children.valueStream().anyMatch(JoinMethods::readsRows);
    }

    private static String name(JsonNode operator) {
        return operator.path("name").asText().strip();
    }
}
