package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A source is closed when its entry in {@code weft.yaml} changes, while a query may still read it. */
class ReplacedSourceTest {
    private static final int ROWS = 20_000;

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MONGODB", "TRINO"})
    void aFetchUnderWayGetsAllItsRows(Store store, @TempDir Path folder) throws Exception {
        Store.Loaded loaded =
                store.load(folder, List.of(new TestTable("t", List.of("n bigint"), Collections.nCopies(ROWS, "1"))));
        Matcher password = Pattern.compile(":(\\w+)@").matcher(loaded.location());
        String secret = password.find() ? password.group(1) : null;
        SourceConfig config =
                new SourceConfig("s", password.replaceFirst("@"), secret, Selection.ALL, Map.of(), folder);
        try (AutoCloseable database = loaded.database();
                Source source = SourceProvider.of(config.location()).open(config)) {
            RelNode scan = new SourceTable(source, source.describe(TableName.of("s", "t"), new Cancellation()))
                    .scan(Plans.newCluster());
            ClosingSink sink = new ClosingSink(source);

            ((Pushdown.Exact) source.push(scan)).fragment().fetch(sink, new Cancellation());

            assertThat(sink.rows).isEqualTo(ROWS);
        }
    }

    /** Counts rows, and closes the source at the first. */
    private static final class ClosingSink implements RowSink {
        private final Source source;
        private int rows;

        ClosingSink(Source source) {
            this.source = source;
        }

        @Override
        public synchronized void endRow() {
            if (rows++ == 0) {
                source.close();
            }
        }

        @Override
        public RowSink fork() {
            return this;
        }

        @Override
        public void put(int column, Object value) {}

        @Override
        public void putLong(int column, long value) {}

        @Override
        public void putDouble(int column, double value) {}

        @Override
        public void putBytes(int column, byte[] bytes, int offset, int length) {}
    }
}
