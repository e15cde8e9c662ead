package dev.weft.benchmarks.keys.data;

import java.util.List;

/** The words that made-up schemas are named with. Many are unknown to Weft, as those of real schemas are. */
final class Words {
    /** The words of one language for people, things, the parts that people play, other rows of a table, and numbers. */
    record Language(
            String people, String things, String roles, String relatives, String numbers, String name, String plural) {}

    static final Language ENGLISH = new Language(
            "user employee member person account player teacher doctor client student driver patient officer pilot",
            """
            project task ticket vendor warehouse shipment contract policy claim branch vehicle route station flight
            airport hotel room booking course lesson exam school team match season league stadium book publisher
            article post comment forum thread device sensor machine part factory molecule atom gene protein sample
            trial drug ward loan card district office campaign channel order product customer company building
            purchase_order cost_center sales_region work_item price_list bank_account race circuit recipe ingredient
            document folder payment currency carrier parcel survey question festival venue species habitat""",
            """
            owner manager created_by approved_by assigned_to author reviewer sender recipient captain head contact
            account_rep case_agent attending handler sponsor guardian referee signer coach inspector""",
            "parent previous successor reply_to part_of derived_from supersedes main prerequisite duplicate_of",
            """
            quantity qty rating stars month day week age score rank level priority version line_no seq position floor
            seats rooms doors children attempts votes goals wins losses laps grid round stint games hits errors
            views visits credits grade gear lanes beds years_active num_items item_count sort_order capacity size
            duration weight height points discount stage shirt_number house_no page_number retries dose charge""",
            "name",
            "s");

    static final List<Language> OTHERS = List.of(
            new Language(
                    "mitarbeiter benutzer person lehrer fahrer",
                    "kunde auftrag artikel lieferant rechnung abteilung projekt lager fahrzeug vertrag standort kurs raum filiale sendung werk",
                    "leiter bearbeiter erstellt_von besitzer pruefer",
                    "vorgaenger uebergeordnet chef",
                    "menge anzahl monat alter note stufe etage plaetze dauer punkte rang woche",
                    "bezeichnung",
                    "n"),
            new Language(
                    "empleado usuario persona alumno medico",
                    "cliente pedido producto proveedor factura almacen ciudad provincia curso equipo partido contrato tienda vehiculo ruta libro",
                    "jefe responsable creado_por autor encargado",
                    "padre anterior superior",
                    "cantidad mes edad nota nivel piso plazas goles puntos orden dias unidades",
                    "nombre",
                    "s"),
            new Language(
                    "zamestnanec uzivatel osoba ridic",
                    "zakaznik objednavka zbozi dodavatel faktura sklad okres ucet smlouva pobocka vozidlo kniha karta platba trasa skola",
                    "vedouci vlastnik autor schvalil",
                    "rodic nadrizeny predchozi",
                    "pocet mnozstvi mesic vek znamka patro poradi body delka kusy",
                    "nazev",
                    "y"));

    /** What a reference adds to the name of its table. */
    static final String QUALIFIERS =
            "home away from to source target billing primary default first last old new current";

    /** What tables of a few rows are lists of. */
    static final String LOOKUPS = "type status category class kind group method reason";

    /** What a table that adds to another's rows is called. */
    static final String EXTENSIONS = "detail info profile extra stat setting summary";

    static final String DEPENDANTS = "line item history entry note log period step alias result";

    /** Identifiers of things that have no table here. */
    static final String STRANGERS =
            "batch session tenant legacy external terminal import revision shift zone type status";

    private Words() {}
}
