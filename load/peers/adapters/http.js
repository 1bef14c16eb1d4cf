/** @file The HTTP request with which both frameworks create a room and reserve a seat. */

import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

/**
 * Posts JSON to a server on loopback, and returns its JSON answer.
 * @param {number} port
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(port, path, body) {
  const headers = { "content-type": "application/json" };
  const call = request({ host: "127.0.0.1", port, path, method: "POST", headers }).end(JSON.stringify(body));
  const [response] = await once(call, "response");
  const answer = await text(response);
  const parsed = response.statusCode === 200 && JSON.parse(answer);
  if (!parsed || parsed.error) throw new Error(`${path} answered ${response.statusCode}: ${answer}`);
  return parsed;
}
