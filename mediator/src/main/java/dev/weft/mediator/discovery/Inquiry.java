package dev.weft.mediator.discovery;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.decision.DecidedGraph;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One question to the index as the last profile run left it: what all discovery commands need, and their notes. */
public final class Inquiry {
    private final Workspace workspace;
    private final Supplier<Scope> scope;
    private final List<String> typedSources;
    private final Optional<String> typedType;
    private final List<String> notes = new ArrayList<>();
    private final Map<String, String> fullNames = new HashMap<>();

    /** Takes the sources and the type to keep to, as the user typed them. */
    public Inquiry(Workspace workspace, Supplier<Scope> scope, List<String> typedSources, Optional<String> typedType) {
        this.scope = Suppliers.memoize(scope::get);
        this.typedSources = typedSources;
        this.typedType = typedType;
        this.workspace = workspace;
    }

    /** The index, which the caller closes. Fails if nothing is profiled. */
    public IndexSnapshot open() {
        List<String> sources =
                workspace.config().sources().stream().map(SourceEntry::name).toList();
        IndexSnapshot index = Indexes.read(workspace);
        if (index.sources().isEmpty()) {
            index.close();
            throw new WeftException(
                    ErrorCode.NOT_PROFILED,
                    sources.isEmpty()
                            ? "There is nothing to look in yet. Run `weft add NAME LOCATION`, then `weft profile`."
                            : "No source has been profiled as it is set up now. Run `weft profile` first.");
        }
        sources.stream()
                .filter(source -> !index.sources().contains(source))
                .forEach(source -> notes.add(
                        "The source " + source + " is left out until you run `weft profile " + source + "`."));
        return index;
    }

    public Scope scope() {
        return scope.get();
    }

    /** The profiled table or column that the user typed. */
    TableOrColumn subject(String typed, GraphStore graph) {
        TableOrColumn subject = TableOrColumn.of(scope().catalog(), typed, graph);
        subject.column().ifPresent(column -> remember(typed, new ColumnName(subject.table(), column)));
        return subject;
    }

    /** The profiled column that the user typed. */
    public ColumnName column(String typed, GraphStore graph) {
        ColumnName column = TableOrColumn.columnOf(scope().catalog(), typed, graph);
        remember(typed, column);
        return column;
    }

    private void remember(String typed, ColumnName column) {
        fullNames.put(typed, SqlNames.table(column.table()) + "." + SqlNames.identifier(column.column()));
    }

    /** The command with its columns named in full, so that it means the same when other tables have come. */
    public Activity inFull(Activity asked) {
        List<String> arguments = asked.arguments().stream()
                .map(typed -> fullNames.getOrDefault(typed, typed))
                .toList();
        return new Activity(asked.command(), arguments, asked.options());
    }

    /** The profiles and links, with the user's decisions in force. Links must be read through this. */
    GraphStore graph(IndexSnapshot index) {
        if (!index.deferred().isEmpty()) {
            notes.add("The last profile was a quick one, so foreign keys and other heavy links may be missing here."
                    + " `weft profile` finds them all.");
        }
        return decided(index);
    }

    /**
     * The same for a question about some tables. What a quick profile left out is found now: for them, and for those
     * that are up to so many foreign keys away.
     */
    public GraphStore graph(IndexSnapshot index, Collection<TableName> about, int joinsAway) {
        return decided(undecided(index, about, joinsAway));
    }

    /** That graph as Weft found it, whatever the user decided. */
    GraphStore undecided(IndexSnapshot index, Collection<TableName> about, int joinsAway) {
        return new LinksOnDemand(index, scope, notes::add).around(about, joinsAway);
    }

    private GraphStore decided(GraphStore stored) {
        return new DecidedGraph(stored, scope().inForce().links(), link -> {
            try {
                return new AddedLinks(scope(), stored).measure(link);
            } catch (WeftException e) {
                e.rethrowIfStopped();
                notes.add("The rows of the link from " + link + " were not counted. " + e.getMessage());
                return Overlap.NONE;
            }
        });
    }

    /** The sources that the answer keeps to, as {@code weft.yaml} spells them, or none if it keeps all. */
    Set<String> sources() {
        Config config = workspace.config();
        return typedSources.stream().map(name -> config.source(name).name()).collect(Collectors.toSet());
    }

    /** The semantic types and roles that the answer keeps to, or none if it keeps all. */
    Set<String> types() {
        return typedType.map(this::typesMeant).orElse(Set.of());
    }

    Optional<String> typedType() {
        return typedType;
    }

    /** A family's name, such as ip, stands for all its types. */
    private Set<String> typesMeant(String typed) {
        TypeLibrary library = workspace.config().types();
        return library.find(typed)
                .map(meant -> library.types().stream()
                        .filter(type -> type.name().equals(meant.name())
                                || type.family().equals(meant.name()))
                        .map(SemanticType::name)
                        .collect(Collectors.toSet()))
                .or(() -> Role.find(typed).map(role -> Set.of(role.toString())))
                .orElseThrow(() -> library.unknown(
                        typed, Stream.of(Role.values()).map(Role::toString).toList()));
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    public List<String> notes() {
        return notes.stream().distinct().toList();
    }

    public static void checkLimit(int limit) {
        if (limit < 1 || limit > 100_000) {
            throw invalidArgument("The limit must be from 1 to 100000.");
        }
    }

    public <T> List<T> first(List<T> ranked, int limit, String noun) {
        if (ranked.size() <= limit) {
            return ranked;
        }
        notes.add("There are more " + noun + " than the " + limit + " shown. --limit shows more.");
        return ranked.subList(0, limit);
    }

    public static double rounded(double share) {
        return Math.round(share * 1e4) / 1e4;
    }

    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    public Answer answer(List<Field> fields, List<List<@Nullable Object>> rows) {
        return new Answer(Rows.of(fields, rows), notes());
    }
}
