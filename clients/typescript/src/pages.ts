/** Each page of a list, for as long as there is a `next_cursor`. For the feed, which has no last page, see `feed`. */
export async function* pages<Page extends { next_cursor?: string | null }>(
  read: (cursor: string | undefined) => Promise<Page>,
): AsyncGenerator<Page, void> {
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    yield page;
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined);
}
