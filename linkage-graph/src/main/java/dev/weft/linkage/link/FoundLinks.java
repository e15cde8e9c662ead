package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The outcome of a search for links that reads rows.
 *
 * @param unreadable the tables that could not be read, with the reason
 * @param unfinished the changed tables that may lack links because of that
 */
public record FoundLinks(List<Link> links, Map<TableName, WeftException> unreadable, Set<TableName> unfinished) {}
