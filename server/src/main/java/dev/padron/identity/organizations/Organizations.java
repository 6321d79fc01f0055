package dev.padron.identity.organizations;

import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.GroupErasure;
import dev.padron.documents.Kind;
import dev.padron.documents.NameValidator;
import dev.padron.documents.ReadTransaction;
import dev.padron.documents.WriteTransaction;
import dev.padron.documents.index.Index;
import dev.padron.documents.records.RecordType;
import dev.padron.identity.provisioning.ScimCustomers;
import dev.padron.json.Json;
import dev.padron.json.JsonFields;
import dev.padron.operation.ApiKey;
import dev.padron.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Stores organisations. Each is a document with free-form fields, and may name another as its {@code parent}. */
public final class Organizations {
    public static final String KIND_NAME = "organizations";
    public static final Kind KIND = new Kind(
            KIND_NAME,
            List.of(),
            OrganizationQuerySource.INDEXES.stream().map(Index::of).toList(),
            _ -> {},
            null,
            false);

    private static final int MAX_ANCESTORS = 32;

    record Child() {}

    private static final RecordType<Child> CHILDREN = RecordType.json("child", RecordType.Usage.ORDINARY, Child.class);

    private Organizations() {}

    public static DocumentPath path(String id) {
        return DocumentPath.root(KIND_NAME, id);
    }

    public static boolean isOrganization(DocumentPath path) {
        return path.isRoot() && path.kind().equals(KIND_NAME);
    }

    public static Document require(ReadTransaction tx, DocumentPath organization) {
        Document document = tx.get(organization);
        if (document == null) {
            throw Problem.notFound("there is no organization " + organization.id());
        }
        return document;
    }

    /** Creates or replaces an organisation. */
    public static Document put(WriteTransaction tx, DocumentPath organization, ObjectNode sent) {
        JsonFields fields = JsonFields.of(sent);
        if (fields.has("id") && !fields.text("id").equals(organization.id())) {
            throw fields.invalid("id", "must be the one in the URL");
        }
        Document before = tx.get(organization);
        if (before == null && GroupErasure.isUnfinished(tx, organization)) {
            throw Problem.conflict(
                    "the members of a deleted organization with this id are still being removed; try again shortly");
        }
        if (before == null) {
            OrganizationIdReuseGuard.releaseId(tx, organization);
        }
        reparent(tx, organization, before == null ? null : parentOf(before.body()), parentOf(sent));
        return tx.put(
                organization,
                Json.object().put("id", organization.id()).setAll(sent).put("id", organization.id()));
    }

    /**
     * Deletes the organisation and its memberships. Documents below its path are kept, as when any other document is
     * deleted.
     */
    public static void delete(WriteTransaction tx, DocumentPath organization, ApiKey caller) {
        Document document = require(tx, organization);
        ScimCustomers.requireMayDelete(tx, organization, caller);
        if (children(tx, organization, null).findAny().isPresent()) {
            throw Problem.conflict("other organizations name this one as their parent; move or delete them first");
        }
        reparent(tx, organization, parentOf(document.body()), null);
        OrganizationRoles.erase(tx, organization);
        tx.erase(organization);
        OrganizationIdReuseGuard.remember(tx, organization);
    }

    /** Lists an organisation's direct children, ordered by id. */
    public static Stream<DocumentPath> children(ReadTransaction tx, DocumentPath parent, @Nullable String afterId) {
        return tx.list(CHILDREN.allIn(parent).after(afterId)).map(child -> path(child.id()));
    }

    public static @Nullable DocumentPath parentOf(ObjectNode body) {
        String parent = JsonFields.of(body).optionalText("parent");
        return parent == null ? null : path(NameValidator.requireId("parent", parent));
    }

    private static void reparent(
            WriteTransaction tx, DocumentPath organization, @Nullable DocumentPath from, @Nullable DocumentPath to) {
        if (Objects.equals(from, to)) {
            return;
        }
        if (from != null) {
            tx.delete(CHILDREN.in(from, organization.id()));
        }
        if (to != null) {
            requireValidMove(tx, organization, from, to);
            tx.put(CHILDREN.in(to, organization.id()), new Child());
        }
    }

    private static void requireValidMove(
            ReadTransaction tx, DocumentPath organization, @Nullable DocumentPath from, DocumentPath to) {
        List<DocumentPath> ancestors = withAncestors(tx, to);
        if (ancestors.contains(organization)) {
            throw Problem.invalid("parent would put the organization beneath itself");
        }
        // A move that goes no deeper needn't read the descendants, which may be many.
        if (ancestors.size() > withAncestors(tx, from).size()) {
            requireDepthWithinLimit(tx, organization, ancestors.size());
        }
    }

    /** The organisation, its parent, and so on. */
    private static List<DocumentPath> withAncestors(ReadTransaction tx, @Nullable DocumentPath organization) {
        List<DocumentPath> chain = new ArrayList<>();
        DocumentPath next = organization;
        while (next != null) {
            Document document = tx.get(next);
            if (document == null) {
                throw Problem.invalid("parent names an organization that doesn't exist");
            }
            chain.add(next);
            next = parentOf(document.body());
        }
        return chain;
    }

    /** Checks the organisation and all of its descendants. */
    private static void requireDepthWithinLimit(ReadTransaction tx, DocumentPath organization, int ancestorCount) {
        if (ancestorCount > MAX_ANCESTORS) {
            throw Problem.invalid("parent would give the organization " + organization.id() + " more than "
                    + MAX_ANCESTORS + " ancestors");
        }
        children(tx, organization, null).forEach(child -> requireDepthWithinLimit(tx, child, ancestorCount + 1));
    }
}
