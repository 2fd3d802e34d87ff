from uno_client.files.preferences import Preferences
from uno_client.net.address import Address
from uno_client.options import Launch


async def test_a_token_got_over_tls_is_never_sent_in_the_clear():
    def connection(tls):
        return Launch("mei", Preferences(), tls=tls).connection_to(Address("den"))

    secure = connection(tls=True)
    secure._tokens.keep("secret")
    await secure.close()
    assert connection(tls=False)._tokens.token is None
    assert connection(tls=True)._tokens.token == "secret"
