//! Users by the start of an id or a display name. It scans, since an index is a billed write for each user.

use daybit_api::UserId;
use daybit_api::users::FoundUser;

use super::Transaction;
use super::users::visible_name;
use crate::Result;

impl Transaction<'_> {
    /// In order of id.
    pub(crate) fn search_users(
        &self,
        start: &str,
        after: Option<&UserId>,
        limit: u32,
    ) -> Result<Vec<FoundUser>> {
        // A range and not LIKE, whose pattern a Durable Object limits to 50 bytes. `+id` keeps to the table's own order.
        let rows = self.db.rows(
            "SELECT id, display_name FROM users
             WHERE (id COLLATE NOCASE BETWEEN ?1 AND ?2 OR display_name COLLATE NOCASE BETWEEN ?1 AND ?2)
             AND +id > coalesce(?3, '') ORDER BY +id LIMIT +?4",
            (start, format!("{start}{}", char::MAX), after, limit),
        )?;
        Ok(rows
            .into_iter()
            .map(|(user, name)| FoundUser { user, display_name: visible_name(name) })
            .collect())
    }
}
