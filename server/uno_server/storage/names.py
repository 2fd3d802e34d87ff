"""The files beside the database that make a server the same server. A backup holds them too."""

SERVER_KEY = "server_key.pem"  # the certificate, then its key
SSH_HOST_KEY = "ssh_host_key"
ANNOUNCED_NAME = "announced-name"
KEY_FILES = (SERVER_KEY, SSH_HOST_KEY, ANNOUNCED_NAME)
