package dev.weft.integration.cleaning;

import dev.weft.integration.servers.PostgresDatabase;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the table {@code awkward} with random values of the sorts on which two engines are likely to differ. */
final class AwkwardValues {
    private static final List<String> SOUNDS = List.of(
            "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z a e i c h g SCH CIA TIO TCH DGE GH GN MB WH PH ß Ø ł é æ þ"
                    .split(" "));
    private static final List<String> MARKS = List.of(
            "a", "a", "b", "c", " ", " ", "é", "e\u0301", "😀", "𐐀", "ẞ", "ǆ", "ﬁ", "한", "й", "\"", "'", "\\", "|",
            "\n", "\t", "\u0001", "\u001F", "\u007F", "\u00A0", "\u2028", "7", "$1", "-");
    private static final List<Double> EDGES = List.of(
            0.0,
            -0.0,
            1e21,
            1e20,
            1e-6,
            1e-7,
            Double.parseDouble("2e23"),
            1e7,
            1e-3,
            Double.MIN_VALUE,
            2 * Double.MIN_VALUE,
            Double.MAX_VALUE,
            Double.NaN,
            Double.NEGATIVE_INFINITY);

    private final Random random;

    private AwkwardValues(Random random) {
        this.random = random;
    }

    static void load(PostgresDatabase database, int rows, Random random) throws SQLException {
        database.execute("""
                CREATE TABLE awkward (id int PRIMARY KEY, a text, b text, whole bigint, x float8, y real,
                  price numeric(12, 2), wide numeric(30, 10), part numeric(18, 18), moment timestamp, flag bool, bytes bytea)""");
        AwkwardValues values = new AwkwardValues(random);
        try (Connection connection = database.connect();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO awkward VALUES (?" + ", ?".repeat(11) + ")")) {
            for (int id = 0; id < rows; id++) {
                insert.setInt(1, id);
                int place = 2;
                for (Object value : values.row(id)) {
                    insert.setObject(place++, random.nextInt(30) == 0 ? null : value);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private List<@Nullable Object> row(int id) {
        // Two are past the length at which Trino's own edit distance gives up.
        List<String> pieces = pieces(id % 2 == 0 ? SOUNDS : MARKS, id < 2 ? 900 + 200 * id : random.nextInt(12));
        byte[] bytes = new byte[random.nextInt(6)];
        random.nextBytes(bytes);
        return Arrays.asList(
                String.join("", pieces),
                String.join("", slipped(pieces)),
                random.nextLong() >> random.nextInt(64),
                id < EDGES.size()
                        ? EDGES.get(id)
                        : id % 2 == 0
                                ? Double.longBitsToDouble(random.nextLong())
                                : random.nextInt(1000) * Math.pow(10, random.nextInt(34) - 11),
                random.nextFloat() * 100,
                BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), 2),
                BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 10),
                BigDecimal.valueOf(random.nextLong() >> (4 + random.nextInt(60)), 18),
                LocalDateTime.of(1600 + random.nextInt(900), 1, 1, 0, 0)
                        .plusSeconds(10L * random.nextInt(3_000_000))
                        .plusNanos(1000L * random.nextInt(3) * random.nextInt(500_000)),
                random.nextBoolean(),
                bytes);
    }

    private List<String> pieces(List<String> alphabet, int count) {
        return Stream.generate(
                        () -> random.nextInt(25) == 0 ? anyCharacter() : alphabet.get(random.nextInt(alphabet.size())))
                .limit(count)
                .toList();
    }

    private String anyCharacter() {
        int point = 1 + random.nextInt(random.nextBoolean() ? 0x2200 : 0x1F000);
        return Character.getType(point) == Character.SURROGATE ? "?" : Character.toString(point);
    }

    private List<String> slipped(List<String> pieces) {
        List<String> other = new ArrayList<>(pieces);
        for (int slips = random.nextInt(3 + pieces.size() / 2); slips > 0; slips--) {
            String moved = other.isEmpty() || random.nextInt(3) == 0 ? "a" : other.remove(random.nextInt(other.size()));
            other.add(random.nextInt(other.size() + 1), random.nextInt(4) == 0 ? "" : moved);
        }
        return other;
    }
}
