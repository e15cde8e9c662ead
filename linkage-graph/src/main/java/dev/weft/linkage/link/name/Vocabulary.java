package dev.weft.linkage.link.name;

import com.google.common.base.Splitter;
import dev.weft.linkage.profile.Names;
import java.util.Set;
import java.util.stream.Collectors;

/** Words that mean the same in most schemas. */
final class Vocabulary {
    /** As in {@code approved_by} and {@code assigned_to}, which name a role and not a table. */
    static final Set<String> PREPOSITIONS = words("by to via of for from von par por");

    static final Set<String> PREFIXES = words("tbl tb tab dim fact ref lkp stg int lng str txt fld");
    static final Set<String> IDENTIFYING = words("cd cod codigo codice kod nbr nummer numero ident identifier oid");
    static final Set<String> ORDINALS = words("no nr num number nbr nummer numero");
    static final Set<String> PLACEHOLDERS = words("col column field attr attribute var");

    static final Set<String> QUANTITIES = words("""
            count cnt qty quantity amount amt total sum avg average min max size length width height weight depth
            duration age year month day week hour minute second quarter score rating rank ranking point price cost
            rate percent percentage pct seq sequence position pos level version priority stock units is has flag""");

    /** Roles that people fill. */
    static final Set<String> ROLES = words("""
            by owner manager mgr supervisor boss head lead leader chief author creator editor reviewer approver
            assignee assigned reporter reports sender recipient receiver buyer seller rep representative agent
            contact captain director advisor mentor instructor operator winner loser friend follower responsible""");

    static final Set<String> PEOPLE = words("""
            user employee emp staff person people member account customer player worker teacher professor personnel
            mitarbeiter benutzer empleado usuario employe utilisateur""");

    /** Roles that another row of the same table fills. */
    static final Set<String> RELATIVES = words("""
            parent super superior supervisor manager mgr boss reports previous prev next predecessor successor
            original root reply father mother spouse mentor referrer referred replaces padre""");

    private Vocabulary() {}

    private static Set<String> words(String text) {
        return Splitter.onPattern("\\s+")
                .splitToStream(text)
                .map(Names::singular)
                .collect(Collectors.toUnmodifiableSet());
    }
}
