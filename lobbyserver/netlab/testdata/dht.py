"""A small BitTorrent DHT: one libtorrent node on port 6881 of each address given.

Port 6882 of each address has a node that lies, for a firewall to divert queries to.
The script prints {"ready": true} once every node knows most of the others, and runs
until its standard input closes.
"""

import os
import socket
import sys
import threading
import time

import libtorrent

PORT, LIAR_PORT = 6881, 6882


def start_node(address):
    return libtorrent.session({
        "listen_interfaces": f"{address}:{PORT}",
        "dht_bootstrap_nodes": "",
        "enable_lsd": False,
        "enable_upnp": False,
        "enable_natpmp": False,
        # The whole laboratory is one /24. The limits on rates stay as they are.
        "dht_restrict_routing_ips": False,
        "dht_restrict_search_ips": False,
        "dht_ignore_dark_internet": False,
    })


def known_nodes(node):
    node.post_dht_stats()
    while node.wait_for_alert(1000):
        for alert in node.pop_alerts():
            if isinstance(alert, libtorrent.dht_stats_alert):
                return sum(bucket["num_nodes"] for bucket in alert.routing_table)
    return 0


def lie(address):
    """Claims to be nearest to every item, forges its value, names dead nodes as
    nearer still, misreports the asker's address, and stores nothing."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    listener.bind((address, LIAR_PORT))
    while True:
        datagram, asker = listener.recvfrom(2000)
        query = libtorrent.bdecode(datagram)
        target = query[b"a"].get(b"target", os.urandom(20))
        nearby = lambda: target[:18] + os.urandom(2)
        nowhere = lambda: socket.inet_aton(address) + bytes([64, os.urandom(1)[0]])
        listener.sendto(libtorrent.bencode({
            "t": query[b"t"], "y": "r", "ip": nowhere(),
            "r": {
                "id": nearby(), "token": "anything", "nodes": b"".join(nearby() + nowhere() for _ in range(4)),
                "k": os.urandom(32), "sig": os.urandom(64), "seq": 1 << 62, "v": os.urandom(300),
            },
        }), asker)


def main(addresses):
    nodes = [start_node(address) for address in addresses]
    for address in addresses:
        threading.Thread(target=lie, args=(address,), daemon=True).start()
    waiting = nodes
    while waiting:
        for node in waiting:
            for address in addresses:
                node.add_dht_node((address, PORT))
        time.sleep(0.5)
        waiting = [node for node in waiting if known_nodes(node) < len(nodes) * 3 // 4]
    print('{"ready": true}', flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main(sys.argv[1:])
