package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoNamespace;
import com.mongodb.client.model.bulk.ClientNamespacedWriteModel;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import dev.weft.adapters.source.TableVersion;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.calcite.tools.RelBuilder;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A cached schema never gives a wrong answer, and cancelled work ends in the server. */
class MongoChangesTest extends MongoFixture {
    private static final TableName TABLE = TableName.of("doc", "t");
    private static final String ENDLESS = """
            viewOn: 't', pipeline: [
              {$set: {i: {$range: [0, 100000]}}}, {$unwind: '$i'},
              {$set: {j: {$range: [0, 100000]}}}, {$unwind: '$j'},
              {$match: {j: -1}}]""";

    private Source open() {
        String location = mongo.location().replace(":" + mongo.password() + "@", "@");
        return SourceProvider.of(location)
                .open(new SourceConfig(
                        "doc", location, mongo.password(), Selection.ALL, Map.of(), workspace.resolve("cache")));
    }

    private void update(String change) {
        mongo.database().getCollection("t").updateOne(new Document(), Document.parse(change));
    }

    @Test
    void aLateFieldIsAColumn() {
        mongo.insert("t", Collections.nCopies(5000, "{a: 1}").toArray(String[]::new));
        assertThat(analyst.rows("SELECT count(a) FROM doc.t")).containsExactly("5000");
        mongo.insert("t", "{a: 1, late: 'x'}");

        assertThat(analyst.rows("SELECT count(late) FROM doc.t")).containsExactly("1");
    }

    @Test
    void aCollectionMayBeEmptyAtFirst() {
        mongo.database().createCollection("t");
        assertThat(analyst.rows("SELECT * FROM doc.t")).isEmpty();
        mongo.insert("t", "{_id: 'x', a: 4}");

        assertThat(analyst.rows("SELECT * FROM doc.t")).containsExactly("x|4");
    }

    @Test
    void onlyAWriteChangesTheVersion() {
        mongo.insert("t", "{a: 1}");
        try (Source source = open()) {
            TableVersion before = source.version(TABLE, new Cancellation());
            source.describe(TABLE, new Cancellation());
            mongo.insert("other", "{a: 1}");
            assertThat(source.version(TABLE, new Cancellation()).isUnchangedSince(before))
                    .isTrue();

            for (String write : List.of(
                    "{update: 't', updates: [{q: {}, u: {$rename: {a: 'b'}}}]}",
                    "{findAndModify: 't', query: {}, update: {$rename: {b: 'c'}}}",
                    "{aggregate: 't', cursor: {}, pipeline: [{$set: {c: 2}}, {$merge: 't'}]}",
                    "{aggregate: 't', cursor: {}, pipeline: [{$set: {c: 3}}, {$out: 't'}]}")) {
                before = source.version(TABLE, new Cancellation());
                mongo.database().runCommand(Document.parse(write));
                assertThat(source.version(TABLE, new Cancellation()).isUnchangedSince(before))
                        .as(write)
                        .isFalse();
            }
            before = source.version(TABLE, new Cancellation());
            MongoNamespace collection = mongo.database().getCollection("t").getNamespace();
            mongo.client()
                    .bulkWrite(List.of(ClientNamespacedWriteModel.updateOne(
                            collection, new Document(), Document.parse("{$set: {c: 4}}"))));
            assertThat(source.version(TABLE, new Cancellation()).isUnchangedSince(before))
                    .isFalse();
        }
    }

    @Test
    void aFilterDoesNotHideAValueOfANewType() {
        mongo.insert("t", "{n: 1}", "{n: 7}");
        assertThat(analyst.rows("SELECT n FROM doc.t WHERE n > 5")).containsExactly("7");
        update("{$set: {n: '9'}}");

        assertThat(analyst.rows("SELECT n FROM doc.t WHERE n > 5")).containsExactlyInAnyOrder("7", "9");
    }

    @Test
    void aPlanMadeBeforeSuchAValueCameIsRefused() {
        mongo.insert("t", "{n: 1}");
        try (Source source = open()) {
            RelBuilder plan = Plans.on(
                    new SourceTable(source, source.describe(TABLE, new Cancellation())).scan(Plans.newCluster()));
            plan.filter(Expressions.call(">", plan.field("n"), Literals.integer(5)));
            Pushdown.Exact pushed = (Pushdown.Exact) source.push(plan.build());
            update("{$set: {n: '9'}}");

            assertThatThrownBy(() -> pushed.fragment().fetch(null, new Cancellation()))
                    .isInstanceOf(SchemaChange.class);
        }
    }

    @Test
    @Timeout(120)
    void cancellingEndsTheWorkInTheServer() throws InterruptedException {
        mongo.insert("t", "{n: 1}");
        mongo.database().createView("v", "t", List.of());
        try (Source source = open()) {
            TableName view = TableName.of("doc", "v");
            Pushdown.Exact pushed = (Pushdown.Exact) source.push(
                    new SourceTable(source, source.describe(view, new Cancellation())).scan(Plans.newCluster()));
            mongo.database().runCommand(Document.parse("{collMod: 'v', " + ENDLESS + "}"));
            Cancellation cancellation = new Cancellation();
            CompletableFuture<Void> fetch =
                    CompletableFuture.runAsync(() -> pushed.fragment().fetch(null, cancellation));
            while (!isRunning() && !fetch.isDone()) {
                TimeUnit.MILLISECONDS.sleep(20);
            }
            cancellation.cancel();

            assertThatThrownBy(fetch::join)
                    .cause()
                    .isInstanceOf(WeftException.class)
                    .hasMessage("Cancelled.");
            assertThat(isRunning()).isFalse();
        }
    }

    @Test
    @Timeout(120)
    void inferringStopsOnCancellingAndFailsByNameWhenTheServerEndsIt() throws Exception {
        mongo.insert("t", "{n: 1}");
        mongo.database().runCommand(Document.parse("{create: 'v', " + ENDLESS + "}"));
        Cancellation cancellation = new Cancellation();
        CompletableFuture<Result> query =
                CompletableFuture.supplyAsync(() -> analyst.weft.sql("SELECT * FROM doc.v", cancellation));
        Waiting.until(this::isRunning);
        cancellation.cancel();
        assertThatThrownBy(query::join).cause().hasMessage("Cancelled.");
        Waiting.until(() -> !isRunning());

        query = CompletableFuture.supplyAsync(() -> analyst.weft.sql("SELECT * FROM doc.v", new Cancellation()));
        Waiting.until(this::isRunning);
        mongo.client()
                .getDatabase("admin")
                .runCommand(new Document("killOp", 1).append("op", operation().get("opid")));
        assertThatThrownBy(query::join).cause().hasMessageStartingWith("The source doc");
    }

    @Test
    @Timeout(120)
    void manyQueriesShareOneConnection() throws IOException {
        mongo.insert("t", "{n: 1}", "{n: 2}");
        Files.writeString(workspace.resolve("weft.yaml"), "    options: {connections: 1}\n", StandardOpenOption.APPEND);
        assertThat(IntStream.range(0, 8)
                        .mapToObj(user -> new Detached<>(
                                () -> analyst.rows("SELECT count(*) FROM doc.t a JOIN doc.t b ON a.n <= b.n")))
                        .toList())
                .allSatisfy(
                        answer -> assertThat(answer.await(new Cancellation())).containsExactly("3"));
    }

    private boolean isRunning() {
        return operation() != null;
    }

    private Document operation() {
        Document reading = new Document("command.aggregate", "v")
                .append("command.$db", mongo.database().getName());
        return mongo.client()
                .getDatabase("admin")
                .aggregate(List.of(new Document("$currentOp", new Document()), new Document("$match", reading)))
                .first();
    }
}
