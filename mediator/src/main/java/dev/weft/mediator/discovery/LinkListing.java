package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;
import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.similar.Kin;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.output.Answer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers {@code links}. */
public final class LinkListing {
    private static final List<Field> LINKS = List.of(
            new Field("kind", TEXT),
            new Field("from_table", TEXT),
            new Field("from_columns", DataType.arrayOf(TEXT)),
            new Field("to_table", TEXT),
            new Field("to_columns", DataType.arrayOf(TEXT)),
            new Field("score", DOUBLE),
            new Field("why", TEXT));

    private final Inquiry inquiry;

    public LinkListing(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The links of a table or column as the user typed it, or all, and of one kind or all. */
    public Answer links(Optional<String> typedSubject, Optional<String> kind) {
        Optional<LinkKind> wanted = kind.map(LinkListing::kind);
        try (IndexSnapshot index = inquiry.open()) {
            Optional<TableOrColumn> subject = typedSubject.map(typed -> inquiry.subject(typed, index));
            List<Link> found = subject.map(known -> touching(known, inquiry.graph(index, List.of(known.table()), 1)))
                    .orElseGet(() -> wanted.filter(LinkKind::joins).isPresent()
                            ? inquiry.graph(index).joins()
                            : inquiry.graph(index).links());
            return inquiry.answer(
                    LINKS,
                    Stream.concat(matches(subject, wanted, index), found.stream())
                            .filter(link -> wanted.isEmpty() || link.kind() == wanted.get())
                            .map(link -> Inquiry.row(
                                    link.kind().toString(),
                                    link.fromTable().toString(),
                                    link.fromColumns(),
                                    link.toTable().toString(),
                                    link.toColumns(),
                                    Inquiry.rounded(link.score()),
                                    link.why()))
                            .toList());
        }
    }

    private Stream<Link> matches(Optional<TableOrColumn> subject, Optional<LinkKind> wanted, IndexSnapshot index) {
        return wanted.orElse(LinkKind.MATCH) != LinkKind.MATCH
                ? Stream.empty()
                : new MatchLinks(inquiry.scope(), index, inquiry::note)
                        .all().stream()
                                .filter(link ->
                                        subject.map(known -> known.isOn(link)).orElse(true));
    }

    static LinkKind kind(String typed) {
        List<LinkKind> kinds = List.of(LinkKind.values());
        return kinds.stream()
                .filter(kind -> kind.toString().equalsIgnoreCase(typed.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> invalidArgument("Weft finds no links of the kind " + typed + ". The kinds are "
                        + String.join(
                                ", ", kinds.stream().map(LinkKind::toString).toList()) + "."));
    }

    List<Link> touching(TableOrColumn subject, GraphStore graph) {
        List<String> columns = subject.column()
                .map(List::of)
                .orElseGet(() -> graph.profiled(subject.table()).columns().stream()
                        .map(ColumnProfile::name)
                        .toList());
        List<Link> alike = new Kin(graph::links)
                .best(
                        subject.table(),
                        columns,
                        inquiry.scope().workspace().config().likeness().best());
        return Stream.concat(graph.joins(subject.table()).stream(), alike.stream())
                .filter(link -> subject.column().isEmpty() || subject.isOn(link))
                .toList();
    }
}
