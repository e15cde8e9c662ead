package dev.weft.benchmarks.differential;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** The columns of generated tables: their types in each SQL store, and their awkward values. */
enum Attribute {
    ID(Type.INT, "integer PRIMARY KEY", "bigint PRIMARY KEY", "integer PRIMARY KEY", "int PRIMARY KEY", "integer"),
    K(Type.INT, "bigint", "integer", "integer", "int unsigned", "bigint"),
    G(Type.INT, "integer", "smallint", "integer", "smallint", "smallint"),
    N(Type.INT, "bigint", "bigint", "bigint", "bigint", "bigint"),
    D(Type.DECIMAL, "numeric(10,2)", "numeric(12,3)", "numeric(10,2)", "decimal(10,2)", "numeric(10,2)"),
    U(Type.DECIMAL, "numeric", "numeric", "numeric(14,4)", "decimal(14,4)", "numeric(24,4)"),
    F(Type.DOUBLE, "float8", "float8", "real", "double", "float8"),
    S(
            Type.TEXT,
            "text COLLATE \"en-x-icu\"",
            "citext",
            "text COLLATE NOCASE",
            "varchar(20) COLLATE utf8mb4_general_ci",
            "varchar(20)"),
    T(Type.TEXT, "colour", "char(6)", "text COLLATE RTRIM", "char(6)", "char(6)"),
    UID(Type.TEXT, "uuid", "varchar(40)", "text", "char(36)", "uuid"),
    B(Type.BOOL, "boolean", "boolean", "boolean", "bit(1)", "boolean"),
    DT(Type.DATE, "date", "date", "date", "date", "date"),
    TS(Type.TIME, "timestamp", "timestamptz", "timestamp", "datetime(3)", "timestamptz(3)"),
    TAGS(Type.ARRAY, "bigint[]", "bigint[]", "", "", "bigint[]"),
    BODY(Type.TEXT, "text", "text", "text", "mediumtext", "text");

    /** In the order of their enum, which is not that of their text. */
    static final List<String> COLOURS = List.of("red", "RED", "green", "blue", "é", "a");

    private static final List<String> TEXTS = List.of(
            "a",
            "A",
            "b",
            "B",
            "",
            "a ",
            " a",
            "ab",
            "a b",
            "é",
            "É",
            "e\u0301",
            "Zoe",
            "zoe",
            "😀",
            "ｚ",
            "𐐀x",
            "it's",
            "a\\b",
            "50%",
            "a_",
            "red",
            "RED",
            "10",
            "9",
            "ıI",
            "Ωmega",
            "$s",
            "x,\"y\"",
            "two\nlines");
    private static final List<String> TIMES = List.of(
            "2024-03-31T02:30:00",
            "2024-03-31T00:00:00",
            "2023-10-29T02:30:00",
            "2023-10-29T01:30:00",
            "2024-02-29T00:00:00",
            "2024-12-31T23:59:59.999",
            "1969-12-31T23:00:00",
            "2024-01-31T12:00:00.250");

    private final Type type;
    private final String firstPostgres;
    private final String secondPostgres;
    private final String sqlite;
    private final String mariaDb;
    private final String behindTrino;

    Attribute(
            Type type, String firstPostgres, String secondPostgres, String sqlite, String mariaDb, String behindTrino) {
        this.type = type;
        this.firstPostgres = firstPostgres;
        this.secondPostgres = secondPostgres;
        this.sqlite = sqlite;
        this.mariaDb = mariaDb;
        this.behindTrino = behindTrino;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Type type() {
        return type;
    }

    boolean isKey() {
        return this == ID || this == K || this == UID;
    }

    String declaration(Store store) {
        return label() + " "
                + switch (store) {
                    case PG1 -> firstPostgres;
                    case PG2 -> secondPostgres;
                    case MARIA -> mariaDb;
                    case TRINO -> behindTrino;
                    default -> sqlite;
                };
    }

    Object value(Dice dice, int id, int rows) {
        return switch (this) {
            case ID, K -> (long) dice.between(0, Math.max(12, rows / 4));
            case G -> (long) dice.between(-1, 4);
            case N -> dice.percent(10) ? 3_000_000_000L * dice.between(-1, 1) : (long) dice.between(-8, 45);
            case D -> BigDecimal.valueOf(id == 1 ? 1010 : 25L * dice.between(-12, 40), 2);
            case U -> BigDecimal.valueOf(id == 1 ? 15 : dice.between(-30, 200), id == 1 ? 1 : dice.below(4));
            case F -> id == 1 ? 1.5 : dice.between(-10, 30) / 4.0;
            case S, BODY -> id <= 2 ? "a" : dice.of(TEXTS);
            case T -> dice.of(COLOURS);
            case UID -> new UUID(0x9E3779B97F4A7C15L * dice.between(1, Math.max(12, rows / 2)), 0xABL).toString();
            case B -> id == 1 || (id > 2 && dice.percent(50));
            case DT ->
                LocalDate.from(LocalDateTime.parse(dice.of(TIMES))).plusDays(dice.percent(60) ? 0 : dice.below(5));
            case TS -> LocalDateTime.parse(id == 1 ? TIMES.get(0) : dice.of(TIMES));
            case TAGS -> dice.several(id == 1 ? 1 : 0, 3, () -> (long) dice.below(8));
        };
    }
}
