package dev.weft.benchmarks.tpch;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares the answers of two systems. Rows that tie in a query's order may come in any order. */
final class Answers {
    /** Weft promises 12 digits of a quotient. */
    private static final double PRECISION = 1e-11;

    private Answers() {}

    static List<List<String>> of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(String.valueOf(result.getString(column)));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** With {@code rounded}, a number need only agree to the digits that it has: Trino rounds decimal quotients. */
    static boolean agree(List<List<String>> expected, List<List<String>> found, boolean rounded) {
        List<List<String>> unmatched = new ArrayList<>(found);
        for (List<String> row : expected) {
            Optional<List<String>> match = unmatched.stream()
                    .filter(other ->
                            IntStream.range(0, row.size()).allMatch(i -> agree(row.get(i), other.get(i), rounded)))
                    .findFirst();
            if (match.isEmpty()) {
                return false;
            }
            unmatched.remove(match.get());
        }
        return unmatched.isEmpty();
    }

    private static boolean agree(String expected, String found, boolean rounded) {
        if (expected.equals(found) || !expected.matches("-?\\d+\\.\\d+") || !found.matches("-?[\\d.]+(E-?\\d+)?")) {
            return expected.equals(found);
        }
        BigDecimal number = new BigDecimal(found);
        double allowed = Math.max(
                Math.abs(number.doubleValue()) * PRECISION,
                rounded ? number.ulp().doubleValue() : 0);
        return new BigDecimal(expected).subtract(number).abs().doubleValue() <= allowed;
    }
}
