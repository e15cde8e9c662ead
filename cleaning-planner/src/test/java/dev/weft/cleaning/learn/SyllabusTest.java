package dev.weft.cleaning.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SyllabusTest {
    private record Cell(String column, String value, double error, double impact, double cost)
            implements Syllabus.Cell {
        @Override
        public ColumnName place() {
            return new ColumnName(new TableName("s", "", "t"), column);
        }

        @Override
        public String why() {
            return "odd";
        }
    }

    private static List<Cell> choose(List<Cell> cells, int budget) {
        return new Syllabus().choose(cells, BigDecimal.valueOf(budget), Integer.MAX_VALUE);
    }

    @Test
    void aBatchIsVariedAndTriesWhatNothingDoubts() {
        List<Cell> cells = new ArrayList<>(Collections.nCopies(500, new Cell("a", "1 kg", 0.99, 1, 1)));
        cells.addAll(Collections.nCopies(40, new Cell("a", "?", 0.9, 1, 1)));
        cells.addAll(Collections.nCopies(40, new Cell("b", "x", 0.6, 1, 1)));
        cells.addAll(Collections.nCopies(500, new Cell("c", "7", 0.0001, 1, 1)));

        List<Cell> chosen = choose(cells, 8);

        assertThat(chosen).hasSize(8).containsAll(cells);
        assertThat(chosen).filteredOn(cell -> cell.column().equals("c")).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void underSkewTheHeavySuspectsComeFirst() {
        List<Cell> heavy = IntStream.rangeClosed(1, 10)
                .mapToObj(i -> new Cell("a", "x", 0.9, 1000.0 / i, 1))
                .toList();
        List<Cell> cells = new ArrayList<>(Collections.nCopies(900, new Cell("b", "7", 0.001, 8, 1)));
        cells.addAll(Collections.nCopies(90, new Cell("a", "x", 0.99, 3, 1)));
        cells.addAll(heavy);

        assertThat(choose(cells, 10)).isEqualTo(heavy);
    }

    @Test
    void spendsNoMoreThanTheBudgetAndLeavesNothingThatItCouldBuy() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            List<Cell> cells = IntStream.range(0, 30)
                    .mapToObj(i -> new Cell(
                            "c" + i % 3,
                            "" + i,
                            random.nextInt(3) * 0.45,
                            1 + random.nextInt(9),
                            1 + random.nextInt(5)))
                    .toList();
            int budget = 1 + random.nextInt(40);

            List<Cell> chosen = choose(cells, budget);

            double left = budget - chosen.stream().mapToDouble(Cell::cost).sum();
            assertThat(left).isNotNegative();
            assertThat(chosen).doesNotHaveDuplicates();
            assertThat(cells).allMatch(cell -> chosen.contains(cell) || cell.cost() > left);
        }
    }
}
