package dev.weft.index;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.ValueSink;
import dev.weft.linkage.store.StoredProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.Term;

/** Turns one table into documents as its values arrive. It holds one short run of values per column. */
final class TableWriter implements ValueSink {
    private static final int CHARACTERS_PER_RUN = 2_000;

    private static final class Run {
        private final List<String> values = new ArrayList<>();
        private int characters;
    }

    private final TableName table;
    private final Term attempt;
    private final Consumer<Document> out;
    private final Map<String, Run> runs = new HashMap<>();

    TableWriter(TableName table, Term attempt, Consumer<Document> out) {
        this.table = table;
        this.attempt = attempt;
        this.out = out;
    }

    @Override
    public void accept(String column, String value) {
        Run run = runs.computeIfAbsent(column, unused -> new Run());
        run.values.add(value);
        run.characters += value.length() + 1;
        if (run.characters >= CHARACTERS_PER_RUN) {
            runs.remove(column);
            write(column, run);
        }
    }

    @Override
    public void abridged() {
        Document mark = new Document();
        mark.add(new StringField(Documents.ABRIDGED, Documents.id(table), Store.NO));
        write(mark);
    }

    void finish(StoredProfile stored) {
        runs.forEach(this::write);
        write(Documents.name(stored.profile()));
        stored.profile().columns().forEach(column -> write(Documents.name(table, column)));
        write(Documents.record(Documents.profileOf(table), stored));
    }

    private void write(String column, Run run) {
        write(Documents.values(new Documents.Place(table, column), run.values));
    }

    private void write(Document document) {
        document.add(new StringField(Documents.SOURCE, table.source(), Store.NO));
        document.add(new StringField(Documents.TABLE, Documents.id(table), Store.NO));
        document.add(new StringField(attempt.field(), attempt.text(), Store.NO));
        out.accept(document);
    }
}
