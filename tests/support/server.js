/** Makes `server` answer requests whose address matches, until the returned function is called. */
export function intercept(server, pattern, respond) {
  const [usual] = server.listeners("request");
  const listener = (request, response) =>
    pattern.test(request.url) ? respond(request, response) : usual(request, response);
  server.off("request", usual).on("request", listener);
  return () => server.off("request", listener).on("request", usual);
}
