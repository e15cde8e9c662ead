package dev.weft.mediator.output;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.ForwardingRows;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.wording.FreeName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rows whose cells each know their cleanliness, and how many suspect cells lie behind them. */
public final class MarkedRows implements ForwardingRows {
    private final Rows rows;
    private final int width;

    /** Takes rows that have their own columns, and then those two figures for each of them, and perhaps an identity. */
    public MarkedRows(Rows rows) {
        this.rows = rows;
        this.width = rows.fields().size() / 3;
    }

    public double cleanliness(int column) {
        return (Double) requireNonNull(rows.get(width + 2 * column));
    }

    public long suspects(int column) {
        return (Long) requireNonNull(rows.get(width + 2 * column + 1));
    }

    /** What tells the current row from others, if the rows have that last column. */
    public Optional<String> identity() {
        return rows.fields().size() > 3 * width
                ? Optional.of((String) requireNonNull(rows.get(3 * width)))
                : Optional.empty();
    }

    /** The same stream with the figures as columns of their own, under names that no other column has. */
    public Rows spelledOut() {
        List<Field> fields = new ArrayList<>(fields());
        Set<String> taken = new HashSet<>(fields.stream().map(Field::name).toList());
        for (Field field : fields()) {
            fields.add(new Field(FreeName.of(field.name() + "_cleanliness", taken::add), DataType.DOUBLE));
            fields.add(new Field(FreeName.of(field.name() + "_suspects", taken::add), DataType.BIGINT));
        }
        return new Renamed(List.copyOf(fields), rows);
    }

    @Override
    public Rows rows() {
        return rows;
    }

    @Override
    public List<Field> fields() {
        return rows.fields().subList(0, width);
    }

    private record Renamed(List<Field> fields, Rows rows) implements ForwardingRows {}
}
