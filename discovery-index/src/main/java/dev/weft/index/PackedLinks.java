package dev.weft.index;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.Overlap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Links as they are stored. Most share their tables, columns and reasons with others, so each of those is kept once.
 *
 * @param links five numbers for each: its table and columns at both ends, and its claim, as places in the lists
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written and read, never compared.
record PackedLinks(List<TableName> tables, List<List<String>> columns, List<Claim> claims, int[] links) {
    private static final int NUMBERS_PER_LINK = 5;

    record Claim(LinkKind kind, boolean declared, double score, Overlap overlap, String why) {}

    static PackedLinks of(Collection<Link> links) {
        Map<TableName, Integer> tables = new LinkedHashMap<>();
        Map<List<String>, Integer> columns = new LinkedHashMap<>();
        Map<Claim, Integer> claims = new LinkedHashMap<>();
        int[] numbers = new int[NUMBERS_PER_LINK * links.size()];
        int at = 0;
        for (Link link : links) {
            numbers[at++] = place(tables, link.fromTable());
            numbers[at++] = place(columns, link.fromColumns());
            numbers[at++] = place(tables, link.toTable());
            numbers[at++] = place(columns, link.toColumns());
            numbers[at++] =
                    place(claims, new Claim(link.kind(), link.declared(), link.score(), link.overlap(), link.why()));
        }
        return new PackedLinks(
                List.copyOf(tables.keySet()), List.copyOf(columns.keySet()), List.copyOf(claims.keySet()), numbers);
    }

    private static <T> int place(Map<T, Integer> places, T value) {
        return places.computeIfAbsent(value, unused -> places.size());
    }

    /**
     * The links between tables that are shown.
     *
     * @param shown those tables, each by the one name object that all links are to share
     */
    List<Link> unpack(Map<TableName, TableName> shown) {
        TableName[] names = tables.stream().map(shown::get).toArray(TableName[]::new);
        List<Link> unpacked = new ArrayList<>(links.length / NUMBERS_PER_LINK);
        for (int at = 0; at < links.length; at += NUMBERS_PER_LINK) {
            TableName from = names[links[at]];
            TableName to = names[links[at + 2]];
            Claim claim = claims.get(links[at + 4]);
            if (from != null && to != null) {
                unpacked.add(new Link(
                        claim.kind(),
                        from,
                        columns.get(links[at + 1]),
                        to,
                        columns.get(links[at + 3]),
                        claim.declared(),
                        claim.score(),
                        claim.overlap(),
                        claim.why()));
            }
        }
        return unpacked;
    }
}
